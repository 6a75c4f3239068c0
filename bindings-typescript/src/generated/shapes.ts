// Made from the core by `cargo xtask generate`. Do not edit.

import type { Shape } from "../decode.js";

export const SHAPES: Record<string, Shape> = {
  Abandonment: { fields: { "abandonedAt": "time" } },
  Action: { tag: "type", variants: {
    "archiveBranch": { fields: { "expiresAt": "time" } },
    "deleteBranch": { fields: { "backupExpiresAt": "time" } },
  } },
  Archive: { fields: { "archivedAt": "time", "expiresAt": "time" } },
  ArchiveInfo: { fields: { "archivedAt": "time", "retention": "Retention" } },
  AuditEntry: { fields: { "time": "time" } },
  Breaker: { fields: { "recent": { each: "FailedAttempt" } } },
  Call: { tag: "type", variants: {
    "git": { fields: { "input": "bytes" } },
    "readFile": { fields: { "path": "bytes" } },
    "list": { fields: { "path": "bytes" } },
    "stat": { fields: { "path": "bytes" } },
    "writeFile": { fields: { "contents": "bytes", "path": "bytes" } },
    "append": { fields: { "contents": "bytes", "path": "bytes" } },
    "move": { fields: { "from": "bytes", "to": "bytes" } },
    "remove": { fields: { "path": "bytes" } },
    "makeDir": { fields: { "path": "bytes" } },
  } },
  Choice: { fields: { "event": "Event" } },
  Command: { tag: "type", variants: {
    "apply": { fields: { "event": "Event" } },
  } },
  Context: { fields: { "clock": "time", "now": "time" } },
  Decision: { fields: { "actions": { each: "Action" }, "askAgainAt": "time", "audit": { each: "AuditEntry" }, "notices": { each: "Notice" }, "verdict": "Verdict" } },
  Digest: { tag: "channel", variants: {
    "terminal": { fields: { "notices": { each: "Notice" } } },
  } },
  Event: { tag: "type", variants: {
    "pin": { fields: { "until": "time" } },
    "checkIdle": { fields: { "activeAt": "time" } },
  } },
  FailedAttempt: { fields: { "at": "time" } },
  FailureInfo: { fields: { "lastFailureAt": "time" } },
  Group: { fields: { "audit": { each: "AuditEntry" } } },
  IdleSpell: { fields: { "finalWarningDeliveredAt": "time" } },
  NewPlan: { fields: { "tasks": { each: "Task" } } },
  Notice: { fields: { "at": "time", "choices": { each: "Choice" } } },
  Offer: { fields: { "choices": { each: "Choice" } } },
  OutboxItem: { fields: { "action": "Action", "notice": "Notice" } },
  Outcome: { tag: "type", variants: {
    "exited": { fields: { "stderr": "bytes", "stdout": "bytes" } },
    "contents": { fields: { "contents": "bytes" } },
    "names": { fields: { "names": { each: "bytes" } } },
    "info": { fields: { "modifiedAt": "time" } },
  } },
  Outline: { fields: { "abandonment": "Abandonment", "failureInfo": "FailureInfo", "tasks": { each: "Task" }, "updatedAt": "time" } },
  PendingCommand: { fields: { "startedAt": "time" } },
  Pin: { fields: { "pinnedAt": "time", "until": "time" } },
  Plan: { fields: { "abandonment": "Abandonment", "archive": "ArchiveInfo", "breaker": "Breaker", "failureInfo": "FailureInfo", "idleSpell": "IdleSpell", "lastActivityAt": "time", "outbox": { each: "OutboxItem" }, "pin": "Pin", "planStateChangedAt": "time", "tasks": { each: "Task" } } },
  PlanDocument: { fields: { "plans": { each: "Outline" } } },
  PlanRow: { fields: { "next": { each: "Choice" } } },
  ProviderWait: { fields: { "resetsAt": "time" } },
  Reply: { tag: "type", variants: {
    "outcomes": { fields: { "outcomes": { each: "Outcome" } } },
  } },
  Report: { tag: "type", variants: {
    "status": { fields: { "pending": "PendingCommand", "plans": { each: "PlanRow" }, "deliver": { each: "OutboxItem" }, "program": { each: "Group" } } },
    "plan": { fields: { "abandonment": "Abandonment", "archive": "ArchiveInfo", "breaker": "Breaker", "failureInfo": "FailureInfo", "idleSpell": "IdleSpell", "lastActivityAt": "time", "next": { each: "Choice" }, "outbox": { each: "OutboxItem" }, "pending": "PendingCommand", "pin": "Pin", "planStateChangedAt": "time", "tasks": { each: "Task" }, "deliver": { each: "OutboxItem" }, "program": { each: "Group" } } },
    "document": { fields: { "plans": { each: "Outline" }, "deliver": { each: "OutboxItem" }, "program": { each: "Group" } } },
    "found": { fields: { "deliver": { each: "OutboxItem" }, "program": { each: "Group" } } },
    "change": { fields: { "abandonment": "Abandonment", "archive": "ArchiveInfo", "breaker": "Breaker", "decision": "Decision", "failureInfo": "FailureInfo", "idleSpell": "IdleSpell", "lastActivityAt": "time", "next": { each: "Choice" }, "offer": "Offer", "outbox": { each: "OutboxItem" }, "pin": "Pin", "planStateChangedAt": "time", "tasks": { each: "Task" }, "deliver": { each: "OutboxItem" }, "program": { each: "Group" } } },
    "archives": { fields: { "archives": { each: "Archive" }, "deliver": { each: "OutboxItem" }, "program": { each: "Group" } } },
    "log": { fields: { "entries": { each: "AuditEntry" }, "deliver": { each: "OutboxItem" }, "program": { each: "Group" } } },
    "config": { fields: { "deliver": { each: "OutboxItem" }, "program": { each: "Group" } } },
    "hook": { fields: { "deliver": { each: "OutboxItem" }, "program": { each: "Group" } } },
    "acknowledged": { fields: { "deliver": { each: "OutboxItem" }, "program": { each: "Group" } } },
  } },
  Request: { tag: "type", variants: {
    "read": { fields: { "calls": { each: "Call" } } },
    "write": { fields: { "calls": { each: "Call" } } },
  } },
  Retention: { fields: { "expiresAt": "time" } },
  Task: { fields: { "completedAt": "time", "startedAt": "time" } },
  Turn: { tag: "type", variants: {
    "need": { fields: { "value": "Request" } },
    "done": { fields: { "value": "Report" } },
  } },
  Verdict: { tag: "type", variants: {
    "askPerson": { fields: { "choices": { each: "Choice" } } },
  } },
  WatchReport: { fields: { "wait": "ProviderWait" } },
};
