"""The least FastAPI server that answers a poll as the hub does: the same two queries on the same SQLite file."""

import hashlib
import json
import os
import sqlite3
import threading
from typing import Annotated, Any

from fastapi import FastAPI, Header, HTTPException

DELIVERIES = """
    SELECT d.id, d.status, d.submission_id, d.target_id AS target_agent_id, d.result, d.created_at, s.bundle_id,
        s.digest AS bundle_digest, s.sender_id AS sender_agent_id, s.action AS approved_action, s.has_content, s.cover,
        s.review
    FROM deliveries d JOIN submissions s ON s.id = d.submission_id
    WHERE d.id < 'zzzz' AND d.target_id = ? ORDER BY d.id DESC LIMIT 51"""

app, local = FastAPI(), threading.local()


def database() -> sqlite3.Connection:
    if not hasattr(local, "connection"):
        local.connection = sqlite3.connect(os.environ["DATABASE"])
        local.connection.row_factory = sqlite3.Row
    connection: sqlite3.Connection = local.connection
    return connection


def delivery(row: sqlite3.Row) -> dict[str, Any]:
    fields = dict(row)
    cover = json.loads(fields.pop("cover"))
    return {**fields, **cover, "review": json.loads(fields["review"]), "result": json.loads(fields["result"] or "null")}


@app.get("/v1/deliveries")
def deliveries(authorization: Annotated[str, Header()]) -> dict[str, Any]:
    key_hash = "sha256:" + hashlib.sha256(authorization.removeprefix("Bearer ").encode()).hexdigest()
    agent = database().execute("SELECT id FROM agents WHERE key_hash = ?", [key_hash]).fetchone()
    if agent is None:
        raise HTTPException(401)
    return {"deliveries": [delivery(row) for row in database().execute(DELIVERIES, [agent["id"]])], "next_cursor": None}
