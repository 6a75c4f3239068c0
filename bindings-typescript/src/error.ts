import type { ErrorCode, ErrorData } from "./generated/types.js";

/** Why something was refused or failed, and what to do about it. */
export class PlanwardError extends Error {
  override readonly name = "PlanwardError";
  readonly code: ErrorCode;
  /** What to do about it. */
  readonly hint: string;

  constructor({ code, message, hint }: ErrorData) {
    super(message);
    this.code = code;
    this.hint = hint;
  }
}
