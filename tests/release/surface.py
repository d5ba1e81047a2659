"""The public surface of the installed package, as one fact to a line.

`released.txt` holds the facts of the last release, and `added.txt` those accepted since. To accept
more, run `python -m tests.release.surface`. At a release, move the added lines to `released.txt`.
"""

import dataclasses
import inspect
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import click
import httpx

import trickwise as tw
from tests.release import samples
from tests.web.serving import Server

RELEASED = Path(__file__).with_name("released.txt")
ADDED = Path(__file__).with_name("added.txt")
PROTOCOLS = ("__getitem__", "__iter__", "__len__", "__float__", "__enter__", "__exit__")


def recorded(path):
    return set(path.read_text("utf-8").splitlines())


def signature_facts(name, function):
    parameters = [
        one for one in inspect.signature(function).parameters.values() if one.name != "self"
    ]
    if any(one.name.startswith("_") and one.default is one.empty for one in parameters):
        return  # only the package can call it
    for place, one in enumerate(parameters):
        if one.name.startswith("_"):
            continue
        how = {one.KEYWORD_ONLY: "by name", one.VAR_POSITIONAL: "many times"}.get(
            one.kind, f"at {place}"
        )
        yield f"python {name} takes {one.name} {how}"
        if one.default is not one.empty:
            yield f"python {name} defaults {one.name} to {one.default!r}"


def class_facts(name, kind):
    for base in kind.__mro__[1:-1]:
        if base.__name__ in tw.__all__ or base.__module__ == "builtins":
            yield f"python {name} is a {base.__name__}"
    if inspect.isfunction(kind.__init__):
        yield from signature_facts(name, kind.__init__)
    ours = [base for base in kind.__mro__ if base.__module__.startswith("trickwise")]
    members = {member for base in ours for member in vars(base)}
    if dataclasses.is_dataclass(kind):
        members |= {field.name for field in dataclasses.fields(kind)}
    for member in members:
        if member in PROTOCOLS:
            yield f"python {name}.{member}"
        elif not member.startswith("_"):
            yield f"python {name}.{member}"
            if inspect.isroutine(value := getattr(kind, member, None)):
                yield from signature_facts(f"{name}.{member}", value)


def python_facts():
    for prefix, module in (("tw", tw), ("tw.poker", tw.poker)):
        for name in module.__all__:
            value = getattr(module, name)
            yield f"python {prefix}.{name}"
            if inspect.isclass(value):
                yield from class_facts(f"{prefix}.{name}", value)
            elif inspect.isfunction(value):
                yield from signature_facts(f"{prefix}.{name}", value)
    # What `__init__` sets is only seen on an instance.
    for instance in (tw.Progress(), tw.Solver(), tw.ParseError("reason", "text", 0)):
        for member in dir(instance):
            if not member.startswith("_") and not hasattr(Exception, member):
                yield f"python tw.{type(instance).__name__}.{member}"


def command_facts(command, name="trickwise"):
    yield f"command {name}"
    context = click.Context(command)
    params = [one for one in command.get_params(context) if one.name != "help"]
    arguments = [one for one in params if isinstance(one, click.Argument)]
    for place, argument in enumerate(arguments, 1):
        yield f"command {name} takes argument {place}"
        if argument.nargs < 0:
            yield f"command {name} takes argument {place} many times"
        if not argument.required:
            yield f"command {name} can do without argument {place}"
    for option in params:
        for flag in option.opts if isinstance(option, click.Option) else ():
            yield f"command {name} {flag} takes {0 if option.is_flag else option.nargs}"
    if isinstance(command, click.Group):
        for word in command.list_commands(context):
            yield from command_facts(command.get_command(context, word), f"{name} {word}")


def keys_in(value, path=""):
    """The path of every key in some JSON. Trees repeat themselves, so they are cut short."""
    if isinstance(value, list):
        for item in value:
            yield from keys_in(item, f"{path}[]")
    elif isinstance(value, dict) and path.count("branches") < 2:
        for key, item in value.items():
            is_data = re.fullmatch("[0-9]+", key) or ".terms." in path  # of a fitted lesson
            inner = f"{path}.{'<any>' if is_data else key}"
            yield inner
            yield from keys_in(item, inner)


def keys_described(schema, document, path=""):
    """As `keys_in`, for a JSON schema."""
    if "$ref" in schema:
        schema = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    for part in schema.get("anyOf", ()):
        yield from keys_described(part, document, path)
    if "items" in schema:
        yield from keys_described(schema["items"], document, f"{path}[]")
    for key, part in schema.get("properties", {}).items() if path.count("branches") < 2 else ():
        yield f"{path}.{key}"
        yield from keys_described(part, document, f"{path}.{key}")


def printed_json_facts():
    with tempfile.TemporaryDirectory() as folder:
        for name, text in samples.FILES.items():
            Path(folder, name).write_text(text, "utf-8")
        for command, arguments in samples.COMMANDS:
            line = [sys.executable, "-m", "trickwise", *command.split(), *arguments, "--json"]
            printed = subprocess.run(line, cwd=folder, capture_output=True, check=True).stdout
            yield from (f"json {command} gives {key}" for key in keys_in(json.loads(printed)))


def route_facts(url):
    with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
        document = client.get("openapi.json").json()
        for path, methods in document["paths"].items():
            for method, route in methods.items():
                name = f"route {method.upper()} {path}"
                yield name
                yield from (
                    f"{name} takes {one['name']} in the {one['in']}"
                    for one in route.get("parameters", ())
                )
                for media_type, body in route.get("requestBody", {}).get("content", {}).items():
                    yield f"{name} takes {media_type}"
                    yield from (
                        f"{name} takes {key}" for key in keys_described(body["schema"], document)
                    )
        for path, response in samples.responses(client):
            name = f"route {response.request.method} {path} answers {response.status_code}"
            yield from (f"{name} with {key}" for key in keys_in(response.json()))


def facts(url):
    from trickwise.cli.app import app

    return {*python_facts(), *command_facts(app), *printed_json_facts(), *route_facts(url)}


if __name__ == "__main__":
    server = Server()
    try:
        added = sorted(facts(server.url) - recorded(RELEASED))
    finally:
        server.stop()
    ADDED.write_text("".join(f"{line}\n" for line in added), "utf-8")
