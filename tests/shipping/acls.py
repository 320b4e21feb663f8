"""Granting and revoking Kafka's rights, as its administrator."""

import asyncio

from aiokafka import AIOKafkaClient
from aiokafka.protocol.admin import CreateAclsRequest, DeleteAclsRequest, DescribeAclsRequest

KINDS = {"topic": 2, "group": 3}
OPERATIONS = {"Read": 3, "Write": 4, "Create": 5, "Describe": 8, "DescribeConfigs": 10}
LITERAL = ALLOW = 3


def grant(kafka, user, rights):
    asyncio.run(_change(kafka, user, rights, is_granted=True))


def revoke(kafka, user, rights):
    asyncio.run(_change(kafka, user, rights, is_granted=False))


async def _change(kafka, user, rights, is_granted):
    client = AIOKafkaClient(bootstrap_servers=kafka.address)
    change = CreateAclsRequest if is_granted else DeleteAclsRequest
    try:
        async with asyncio.timeout(60):
            await client.bootstrap()
            broker = client.get_random_node()
            for operation, kind, name in rights:
                acl = KINDS[kind], name, LITERAL, f"User:{user}", "*", OPERATIONS[operation], ALLOW
                await client.send(broker, change(*acl))
                # The broker hears of it from the controller, a moment later.
                listing = DescribeAclsRequest(*acl)
                while bool((await client.send(broker, listing)).resources) != is_granted:
                    await asyncio.sleep(0.01)
    finally:
        await client.close()
