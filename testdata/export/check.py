"""Check exported datasets in DuckDB and pyarrow.

    check.py formats            the two formats hold the same rows, and every ID joins
    check.py cookbook FILE      every block of the cookbook runs, and gives the result shown after it

The working folder must hold the same dataset twice: as Parquet in tables/, and as Arrow in arrow/.
"""

import contextlib
import io
import re
import sys
from pathlib import Path

import duckdb
import pyarrow.dataset

# The tables whose rows have IDs, and the name of that column.
KEYS = {table: table.removesuffix("s") + "_id" for table in (
    "modules", "types", "globals", "comdats", "files", "constants", "locations",
    "parameters", "blocks", "instructions")}
# Where a column leads, by the end of its name. Any other that ends in _id may lead to any of the above.
TARGETS = {key: table for table, key in KEYS.items()} | {
    "function_id": "functions", "attribute_set_id": "attributes", "attribute_list_id": "attribute_lists"}
NOT_REFERENCES = {"last_id", "statepoint_id"}


def require(holds: bool, fault: str) -> None:
    if not holds:
        sys.exit(fault)


def check_formats() -> None:
    db = duckdb.connect()
    columns: dict[str, list[str]] = {}
    for table in sorted(folder.name for folder in Path("tables").iterdir()):
        arrow = pyarrow.dataset.dataset(f"arrow/{table}", format="arrow").to_table()
        parquet = pyarrow.dataset.dataset(f"tables/{table}", format="parquet").to_table()
        arrow.validate(full=True)
        for read in (arrow, parquet):
            require(read.schema.metadata[b"batchc.schema_version"] == b"1", f"{table} has no version")
        require(repr(arrow.to_pylist()) == repr(parquet.to_pylist()), f"pyarrow finds the formats of {table} different")
        db.sql(f"CREATE TABLE {table} AS FROM 'tables/{table}/*.parquet'")
        same = repr(db.sql(f"FROM {table}").fetchall()) == repr(db.from_arrow(arrow).fetchall())
        require(same, f"DuckDB finds the formats of {table} different")
        require(arrow.num_rows > 0, f"the corpus leaves {table} empty")
        columns[table] = arrow.column_names

    every_id = " UNION ALL ".join(f"SELECT {key} AS id FROM {table}" for table, key in KEYS.items())
    db.sql(f"CREATE TABLE ids AS {every_id}")
    require(not db.sql("SELECT id FROM ids GROUP BY id HAVING count(*) > 1").fetchall(), "two rows have one ID")
    for table, names in columns.items():
        for name in (name for name in names if name.endswith("_id") and name not in NOT_REFERENCES):
            known = next((f"SELECT {key} FROM {to}" for key, to in TARGETS.items() if name.endswith(key)), "FROM ids")
            dangling = db.sql(f"FROM {table} WHERE {name} NOT IN ({known})").fetchall()
            require(not dangling, f"{table}.{name} leads nowhere in {dangling[:1]}")


def run_block(db: duckdb.DuckDBPyConnection, scope: dict[str, object], language: str, code: str) -> list[str]:
    """Return the lines of a block's result."""
    if language == "python":
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(code, scope)  # noqa: S102 (running the cookbook is the point)
        return printed.getvalue().splitlines()
    result = db.sql(code)
    if result is None:
        return []
    rows = result.fetchall()
    require(bool(rows), f"no rows from:\n{code}")
    return [" ".join(map(str, row)) for row in [tuple(result.columns), *rows]]


def check_cookbook(text: str) -> None:
    db = duckdb.connect()
    scope: dict[str, object] = {}
    lines: list[str] = []
    blocks = re.findall(r"^```(sql|python|text)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
    require(bool(blocks), "the cookbook has no queries")
    for language, code in blocks:
        if language != "text":
            lines = run_block(db, scope, language, code)
        else:
            same = [line.split() for line in lines] == [line.split() for line in code.splitlines()]
            require(same, f"the cookbook shows\n{code}but the result is\n" + "\n".join(lines))


if __name__ == "__main__":
    if sys.argv[1] == "formats":
        check_formats()
    else:
        check_cookbook(Path(sys.argv[2]).read_text(encoding="utf-8"))
