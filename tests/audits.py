"""Small audits, written and verified in a folder."""

import json

import exactbayes as eb


def write(folder, text, name="test.audit.toml"):
    path = folder / name
    path.write_text(text, encoding="utf-8")
    return path


def verify(folder, text, **options):
    return eb.verify(write(folder, text), **options)


def value(printed, formula, keys=""):
    printed, formula = (json.dumps(text, ensure_ascii=False) for text in (printed, formula))
    return f"[[value]]\nprinted = {printed}\nformula = {formula}\n{keys}\n"


def table(text, keys):
    return f"[[table]]\ntext = '''\n{text}\n'''\n{keys}\n"


def verdicts(report):
    return [check.verdict for check in report.checks]
