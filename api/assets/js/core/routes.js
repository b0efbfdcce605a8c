// Finds a request's route in the OpenAPI document by its path, so that the type checker knows what
// each call takes and answers. `npm run types` generates "#openapi" from openapi/openapi.json.

/** @import { paths } from "#openapi" */

/**
 * A value as the pages read it. The document marks each nullable field as optional too, and the
 * pages have no need to tell null from absent, so this makes every field present.
 * @template T
 * @typedef {T extends object ? {[Field in keyof T]-?: Received<T[Field]>} : T} Received
 */

/**
 * A value as the pages send it. Form controls give plain strings, so any string may stand for an
 * enum, except for the `type` that tags a union.
 * @template T
 * @typedef {T extends string ? string
 *   : T extends object ? {[Field in keyof T]: Field extends "type" ? T[Field] : Sent<T[Field]>}
 *   : T} Sent
 */

/**
 * The parts of a path between its slashes. A parameter such as `{id}` becomes any string.
 * @template Path
 * @typedef {Path extends `${infer First}/${infer Rest}` ? [...Segments<First>, ...Segments<Rest>]
 *   : Path extends `{${string}}` ? [string]
 *   : [Path]} Segments
 */

/**
 * The operation that a request reaches, or `never` if there is none.
 * @template {string} Method
 * @template Path
 * @typedef {Path extends string ? {
 *   [Route in keyof paths]: Segments<Path> extends Segments<Route>
 *     ? NonNullable<paths[Route][Lowercase<Method> & keyof paths[Route]]>
 *     : never
 * }[keyof paths] : never} Operation
 */

/**
 * The path itself if the API has such a route. Otherwise no path fits, and the call is an error.
 * @template {string} Method
 * @template Path
 * @typedef {[Operation<Method, Path>] extends [never] ? "a route in openapi.json" : Path} Known
 */

/**
 * @template Message
 * @typedef {Message extends {content: {"application/json": infer Value}} ? Value : never} JsonOf
 */

/**
 * @template Called
 * @typedef {Called extends {responses: infer Responses}
 *   ? Responses[(200 | 201) & keyof Responses]
 *   : never} Success
 */

/**
 * @template {string} Method
 * @template Path
 * @typedef {Received<JsonOf<Success<Operation<Method, Path>>>>} Answer
 */

/**
 * An item of the list at this path.
 * @template Path
 * @typedef {Answer<"GET", Path> extends {items: (infer One)[]} ? One : never} Item
 */

/**
 * @template Path
 * @typedef {Operation<"GET", Path> extends {parameters: {query?: infer Parameters}}
 *   ? {[Name in keyof Parameters]?: string | number | boolean | null}
 *   : never} QueryOf
 */

/**
 * @template {string} Method
 * @template Path
 * @typedef {Operation<Method, Path> extends {requestBody?: infer Message}
 *   ? Message extends {content: {"application/octet-stream": unknown}}
 *     ? string | Blob
 *     : Sent<JsonOf<Message>>
 *   : never} BodyOf
 */

export {};
