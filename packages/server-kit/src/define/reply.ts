import type { Meta } from "./metadata.ts";

/**
 * Binary content. The client gets an image or audio block, or else a resource embedded under `uri`.
 * The kit detects the type from the bytes, and corrects `mimeType` if it is wrong.
 */
export interface Media {
  data: Uint8Array;
  mimeType: string;
  uri?: string;
}

/** Marks a result as partial. See {@link more}. */
export interface More {
  leftOut: string;
  next: Record<string, unknown>;
  tool?: string | undefined;
  /** Set by `page` and `pageItems`: the arguments to continue with if the tool would refuse `next`. */
  fallback?: Record<string, unknown> | undefined;
}

/** An embedded text resource, such as a file that a tool has created. It is sent whole or not at all. */
export interface Embedded {
  uri: string;
  mimeType: string;
  text: string;
}

/** A pointer to a resource that the client can read later. See {@link link}. */
export interface ResourceLink {
  type: "resource_link";
  uri: string;
  name: string;
  title?: string;
  description?: string;
  mimeType?: string;
  /** In bytes. */
  size?: number;
}

/** The `_meta` of a tool's result. See {@link meta}. */
export interface ResultMeta {
  type: "meta";
  _meta: Meta;
  /** Set by `forView`, so that only a host that shows the view gets the data. */
  viewOnly?: boolean;
}

/** One piece of a tool's result. */
export type Part = string | Media | Embedded | ResourceLink | More | ResultMeta;

/** What a tool without an `output` schema returns: one part, or an array of parts. */
export type Reply = Part | readonly Part[];

/**
 * Ends a partial result with a note that says what is left out, and gives the exact call that continues.
 * That call has the current arguments, overridden by `next`. If `tool` names another tool, it has only `next`.
 */
export function more(leftOut: string, next: Record<string, unknown>, tool?: string): More {
  return { leftOut, next, tool };
}

/** Adds a link to a resource to a tool's result, so that the content itself need not be sent. */
export function link(resource: Omit<ResourceLink, "type">): ResourceLink {
  return { ...resource, type: "resource_link" };
}

/** Adds `_meta` to a tool's result. It is meant for the client, so it does not count against the budget. */
export function meta(values: Meta): ResultMeta {
  return { type: "meta", _meta: values };
}

export const isMore = (part: Part): part is More => typeof part === "object" && "leftOut" in part;

export const isMeta = (part: Part): part is ResultMeta =>
  typeof part === "object" && "type" in part && part.type === "meta";

export const isLink = (part: Part): part is ResourceLink =>
  typeof part === "object" && "type" in part && part.type === "resource_link";
