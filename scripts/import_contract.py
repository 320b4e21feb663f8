"""An import-linter contract: from outside, a package's modules are reached by its `__init__`."""

from typing import Any, cast

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class Interface(Contract):
    packages = fields.SetField(subfield=fields.StringField())
    exposed = fields.SetField(subfield=fields.StringField())

    def check(self, graph: ImportGraph, verbose: bool, **kwargs: Any) -> ContractCheck:
        breaches = [
            f"{importer} -> {module}"
            for package in cast(set[str], self.packages)
            for module in graph.find_descendants(package) - cast(set[str], self.exposed)
            for importer in graph.find_modules_that_directly_import(module)
            if not f"{importer}.".startswith(f"{package}.")
        ]
        return ContractCheck(kept=not breaches, metadata={"breaches": sorted(breaches)})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for breach in check.metadata["breaches"]:
            output.print_error(breach)
