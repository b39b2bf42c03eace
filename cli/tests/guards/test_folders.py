"""The skills that `clawmark` finds for Claude Code and Codex must be those that the real program sends."""

import json
from pathlib import Path

import pytest
from claude_code import ClaudeCode
from codex import Codex
from home import Skill

ROOTS = [".claude/skills", ".claude/commands", ".agents/skills", ".codex/skills"]
HOLDERS = ["", "project", "project/part", "project/other", "elsewhere"]
PLACES = ["plain", ".hidden", "group/deep", "plain/inner", "1/2/3/4/5/six", "1/2/3/4/5/6/seven", "node_modules/package"]


@pytest.mark.parametrize(("framework", "kind"), [("claude-code", ClaudeCode), ("codex", Codex)])
def test_the_program_loads_the_skills_that_we_find(tmp_path, model, framework, kind):
    agent, skills = kind(tmp_path, model), {}
    # A listing that is too long loses its descriptions.
    agent.environment["SLASH_COMMAND_TOOL_CHAR_BUDGET"] = "1000000"
    for number, (holder, root) in enumerate((holder, root) for holder in HOLDERS for root in ROOTS):
        folder = agent.folder / holder / root
        for place in PLACES if holder == "" else PLACES[:1]:
            skill = Skill(folder / f"{number}-{place}".replace(f"{number}-.", f".{number}-") / "SKILL.md")
            skills[skill.folder] = skill
        skills[folder / f"loose{number}.md"] = Skill(folder / f"loose{number}.md")
        skills[folder / f"link{number}"] = agent.skill(f"sources/{number}")
        (folder / f"link{number}").symlink_to(agent.folder / f"sources/{number}")
    for number, skill in enumerate(skills.values()):
        skill.change(name=f"skill-{number}")

    audit = agent.clawmark("skill", "audit", "--framework", framework, "--json", cwd="project/part", status=1)
    found = {Path(row["folder"]) for row in json.loads(audit)["skills"]}
    agent.turn("Hello.", cwd="project/part")
    sent = {place for place, skill in skills.items() if skill.description in model.log}
    assert len(sent) > 10
    assert found == sent
