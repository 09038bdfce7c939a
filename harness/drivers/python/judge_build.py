"""Compiles the judged file, so that a syntax error is found once and before any run.

Arguments: the file, then the class, the function, the result's type and the parameters' types.
"""

import ast
import marshal
import py_compile
import re
import sys
import traceback
from pathlib import Path

PYTHON_2 = re.compile(r"\bprint\s+[^\s(=]|\bexcept\s+\w+\s*,|\d[lL]\b|<>|`|\blambda\s*\(|\b0\d")
MISSING_ENTRY = "judge_glue: error:"


def main(file_name: str, *entry: str) -> None:
    source = Path(file_name).read_text(encoding="utf-8")
    try:
        tree = ast.parse(source, file_name)
        code = compile(tree, file_name, "exec")
    except SyntaxError as error:
        message = "".join(traceback.format_exception_only(type(error), error))
        if isinstance(error, TabError) or PYTHON_2.search(error.text or ""):
            message += "This looks like Python 2; the judge runs Python 3."
        sys.exit(message)

    nodes = list(ast.walk(tree))
    names = {getattr(node, "name", None) or getattr(node, "id", None) for node in nodes}
    for name in filter(None, entry[:2]):
        if name not in names:
            sys.exit(f"{MISSING_ENTRY} `{name}` is not defined")

    imports = [
        alias.name for node in tree.body if isinstance(node, ast.Import) for alias in node.names
    ]
    imports += [node.module or "" for node in tree.body if isinstance(node, ast.ImportFrom)]
    standard = getattr(sys, "stdlib_module_names", ())
    preloaded = [name for name in imports if name.split(".")[0] in standard]
    Path("program").write_bytes(marshal.dumps((code, preloaded, entry)))
    for module in Path().glob("judge*.py"):
        if module.name != file_name:
            py_compile.compile(str(module))


if __name__ == "__main__":
    main(*sys.argv[1:])
