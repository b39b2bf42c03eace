"""The core's verdicts on Hermes's skills, under the settings that the `clawmark` command shares."""

from __future__ import annotations

from pathlib import Path

import clawmark


def verify(folder: Path, name: str) -> clawmark.SkillReport:
    """Judges a copy in use, and removes its bytecode, which Python would run in place of the source."""
    return clawmark.verify_skill(folder, settings=clawmark.skill_settings(), name=name, installed=True)


def is_unchecked(file: Path, folder: Path, report: clawmark.SkillReport) -> bool:
    """Whether the verdict on `folder` says nothing of this file."""
    # Files are compared, not names: a file system may take several spellings for one.
    way = [path for path in (file, *file.parents) if folder in path.parents and path.exists()]
    left_out = (folder / path for path in (*report.ignored, *report.tolerated, report.signature_file) if path)
    return any(path.exists() and any(map(path.samefile, way)) for path in left_out)


def action_for_unchecked() -> str:
    """What the mode makes of a file that nothing vouches for: the same as of an empty folder."""
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as nothing:
        return str(verify(Path(nothing), "").action)
