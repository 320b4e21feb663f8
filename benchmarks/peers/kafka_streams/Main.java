import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.dataformat.cbor.databind.CBORMapper;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.*;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.*;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.*;
import redis.clients.jedis.Jedis;

/**
 * Kafka Streams, on one thread: each match's facts in a cached RocksDB store, and its view in Redis.
 * It takes the arguments of contest.py. The property `table` is the win probability table's file.
 */
public class Main {
    /** Kept as it came, so that it is parsed again only when a view is made. */
    record Fact(long revision, byte[] json) {}

    static final CBORMapper CBOR = new CBORMapper();
    static final TypeReference<HashMap<String, Fact>> FACTS = new TypeReference<>() {};

    // Shared by every partition's task, so that one pipeline takes all their views.
    static final Map<String, Map<String, Fact>> changed = new HashMap<>();
    static Jedis redis;
    static Table table;
    static String namespace;
    static long eventsWanted, eventsRead, startedNanos;

    public static void main(String[] arguments) throws IOException {
        redis = new Jedis(URI.create(arguments[1]));
        table = Table.read(new File(System.getProperty("table")));
        namespace = arguments[3];
        eventsWanted = Long.parseLong(arguments[4]);

        var bytes = Serdes.ByteArray();
        // No changelog topic, as Quix Streams has none here.
        var store = Stores.keyValueStoreBuilder(Stores.persistentKeyValueStore("facts"), Serdes.String(), bytes)
                .withCachingEnabled()
                .withLoggingDisabled();
        var topology = new Topology()
                .addSource("rounds", bytes.deserializer(), bytes.deserializer(), arguments[2])
                .addProcessor("score", Scorer::new, "rounds")
                .addStateStore(store, "score");
        var config = new StreamsConfig(Map.of(
                "bootstrap.servers", arguments[0],
                "application.id", namespace,
                "state.dir", "state-" + namespace,
                "num.stream.threads", 1,
                // In a replay, a partition that has run dry must not keep the others waiting.
                "fetch.max.wait.ms", isLive() ? 500 : 10,
                "statestore.cache.max.bytes", 128_000_000));
        new KafkaStreams(topology, config).start();
    }

    /** Live, each view is written at once. In a replay, the changed ones are written every second. */
    static boolean isLive() {
        return eventsWanted == 0;
    }

    static class Scorer implements Processor<byte[], byte[], Void, Void> {
        KeyValueStore<String, byte[]> store;

        @Override
        public void init(ProcessorContext<Void, Void> context) {
            store = context.getStateStore("facts");
            context.schedule(Duration.ofSeconds(1), PunctuationType.WALL_CLOCK_TIME, now -> writeViews());
        }

        @Override
        public void process(Record<byte[], byte[]> record) {
            if (eventsRead++ == 0) startedNanos = System.nanoTime();
            try {
                absorb(record.value());
            } catch (IOException error) {
                throw new UncheckedIOException(error);
            }
            boolean isLast = eventsRead == eventsWanted;
            if (isLive() || isLast) writeViews();
            if (isLast) {
                System.out.println((System.nanoTime() - startedNanos) / 1e9);
                Runtime.getRuntime().halt(0);
            }
        }

        void absorb(byte[] json) throws IOException {
            var event = Event.parse(json);
            var key = namespace + ":seasons:" + event.season + ":matches:" + event.matchId;
            var stored = store.get(key);
            Map<String, Fact> facts = stored == null ? new HashMap<>() : CBOR.readValue(stored, FACTS);
            var standing = facts.get(event.fact());
            if (standing == null || event.revision >= standing.revision()) {
                facts.put(event.fact(), new Fact(event.revision, json));
                store.put(key, CBOR.writeValueAsBytes(facts));
                changed.put(key, facts);
            }
        }
    }

    static void writeViews() {
        try (var pipeline = redis.pipelined()) {
            for (var match : changed.entrySet()) {
                var events = new ArrayList<Event>();
                for (var fact : match.getValue().values()) events.add(Event.parse(fact.json()));
                byte[] key = match.getKey().getBytes();
                byte[] view = Event.JSON.writeValueAsBytes(new MatchView(events, table));
                pipeline.set(key, view);
                pipeline.publish(key, view);
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        changed.clear();
    }
}
