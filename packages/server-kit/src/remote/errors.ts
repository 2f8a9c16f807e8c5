import { ToolError } from "../base/errors.ts";

/** The API refused the request with this status, so a write has not happened. */
export class Refused extends ToolError {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** A write was sent and no clear answer came, so it may or may not have been applied. */
export class OutcomeUnknown extends ToolError {}

/** The API is unavailable for now, and nothing was changed. A batch should stop when it sees this. */
export class ApiUnavailable extends ToolError {}

/** The API asks for a longer pause than this call can wait. */
export class RateLimited extends ApiUnavailable {}

/** The call's deadline passed before the request could be sent. */
export class OutOfTime extends ApiUnavailable {}
