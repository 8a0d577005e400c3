"""What the Dockerfile says of the containers that are made from it."""
import json
import re

from container import Container
from programs import ROOT

_DOCKERFILE = (ROOT / "docker/Dockerfile").read_text().replace("\\\n", " ")
_STAGE = _DOCKERFILE.partition(" AS snakepit\n")[2].split("\nFROM ")[0]


def instruction(word: str) -> str:
    return " ".join(re.findall(rf"^{word} (.*)$", _STAGE, re.MULTILINE))


def health_check() -> list[str]:
    return list(json.loads(instruction("HEALTHCHECK").partition("CMD ")[2]))


def from_image(name: str, command: list[str] | None, environment: dict[str, str]) -> Container:
    defaults = dict(re.findall(r"(\w+)=(\S+)", instruction("ENV")))
    copies = re.findall(r"^COPY (docker/\S+) (\S+)$", _STAGE, re.MULTILINE)
    return Container(name, command or json.loads(instruction("CMD")), defaults | environment,
                     files={target: (ROOT / source).read_text() for source, target in copies},
                     volumes=instruction("VOLUME").split())
