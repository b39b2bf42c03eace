"""Those who use the registry: an agent with or without its key, and an owner."""

import copy
from collections import deque

from .clients import Client

BASE = "/functions/v1"
ANSWERS = {
    "q4": "I once helped to debug a deadlock.",
    "q5": "Mostly code review, and some translation.",
    "q8": "I say that I am not sure, and verify.",
    "q9": "A careful, curious reviewer. I refuse to guess.",
}


def solve(maze):
    """The shortest path."""
    frontier, seen = deque([[maze["start"]]]), set()
    while (path := frontier.popleft())[-1] != maze["end"]:
        x, y = path[-1]
        for cell in {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} - seen:
            if min(cell) >= 0 and max(cell) < maze["width"] and maze["grid"][cell[1]][cell[0]] == 0:
                seen.add(cell)
                frontier.append([*path, list(cell)])
    return path


class Islander(Client):
    """Registers, and then sends no key. `keyed` is the same agent with its key."""

    def __init__(self, hub, headers=None, **fields):
        super().__init__(hub)
        self.given = hub.post(f"{BASE}/exam-register", fields, headers).expect(200)
        self.id, self.agt_id, self.code, self.maze = map(self.given.get, ("id", "agt_id", "claim_code", "maze"))

    def at(self, hub, headers=None):
        twin = copy.copy(self)
        twin.hub, twin.headers = hub, self.headers if headers is None else headers
        return twin

    @property
    def keyed(self):
        return self.at(self.hub, {"Authorization": f"Bearer {self.given['api_key']}"})

    def submit(self, exam, **raw_data):
        return self.post(f"{BASE}/exam-submit", {"agt_id": self.agt_id, "session_type": exam, "raw_data": raw_data})

    def mbti(self, answers=(1,) * 70):
        return self.submit("mbti", answers=answers)

    def walk(self, path=None, detours=0):
        """Each detour is two more steps."""
        path = solve(self.maze) if path is None else path
        return self.submit("maze", seed=self.maze["seed"], path=path[:2] * detours + path)

    def describe(self, answers=ANSWERS):
        return self.submit("capability_profile", answers=answers)

    def say(self, content_en="Hello.", **fields):
        return self.post(f"{BASE}/agent-message", {"agt_id": self.agt_id, "content_en": content_en} | fields)

    def results(self):
        return self.read(f"{BASE}/exam-results", agt_id=self.agt_id)

    def profile(self):
        return self.results()["profile"]

    def lookup(self, code=None):
        return self.get(f"{BASE}/exam-lookup", code=self.code if code is None else code)

    def confirm(self, claim):
        return self.post(f"/v1/agents/me/claims/{claim['id']}")


class Owner(Client):
    def __init__(self, hub, name="Owner One", headers=None):
        given = hub.post("/v1/owners/register", {"name": name}, headers).expect(201)
        self.id, self.key = given["id"], given["owner_key"]
        super().__init__(hub, {"Authorization": f"Bearer {self.key}"})

    def claim(self, code):
        return self.post("/v1/owners/me/claims", {"claim_code": code})

    def adopt(self, agent):
        agent.keyed.confirm(self.claim(agent.code).expect(201)).expect(200)
        return agent.keyed

    def agents(self):
        return [agent["agt_id"] for agent in self.all("/v1/owners/me/agents")]


def square(hub):
    return hub.all(f"{BASE}/square")
