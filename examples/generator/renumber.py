#!/usr/bin/env python3
"""A generator that changes one number of a parent.

    evolve -rules nano -generator "python3 renumber.py"
"""

import json
import random
import re
import sys

NUMBER = re.compile(r"(?<![\w.])\d+\b")


def propose(source: str, chance: random.Random) -> str:
    """Make one child. A language model's call would go here."""
    code = "\n".join(line.split(";")[0] for line in source.splitlines())
    numbers = list(NUMBER.finditer(code))
    if not numbers:
        return code
    number = chance.choice(numbers)
    return code[: number.start()] + str(chance.randrange(80)) + code[number.end() :]


def main() -> None:
    for line in sys.stdin:
        request = json.loads(line)
        chance = random.Random(request["seed"])
        parents = [chance.choice(request["parents"]) for _ in range(request["count"])]
        children = [{"source": propose(p["source"], chance), "parents": [p["id"]]} for p in parents]
        print(json.dumps({"children": children}), flush=True)


if __name__ == "__main__":
    main()
