// The types that the scripts in templates/static share.
import type { Htmx, HtmxRequestCtx, HtmxRequestOptions } from "htmx.org";

declare global {
  const htmx: Htmx;

  /** A request, with what `hx-config` and the scripts tell connection.js. */
  interface PageRequest extends HtmxRequestOptions {
    /** Until `htmx:config:request` has passed. */
    body: FormData;
    /** For the poll: an id that every reply of ours holds. */
    brings?: string;
    /** How long the first try may take, as in "2s". */
    patience: string;
    /** How many milliseconds after a post's reply the poll must have answered. 0 is never. */
    pollDue?: number;
    /** Whether a reply that would count as an answer is none. */
    repeatsOn?: (response: Response) => boolean;
    /** Gives the try that is under way its whole time again. */
    restart?: () => void;
    /** Called after each try that got no answer. */
    stalled?: () => void;
  }

  /** htmx's context of a request. It has no `text` if no whole reply came. */
  interface Context extends HtmxRequestCtx {
    request: PageRequest;
    sourceEvent: CustomEvent<{ values?: Values; done?: (ctx: Context) => void } | undefined>;
    status: string;
    /** The reply's `HX-` headers. */
    hx?: Record<string, string>;
    fetch?: (url: string) => Promise<Response>;
  }

  type Values = Record<string, string | Blob | undefined>;
  type Try = (url: string, request: PageRequest, ms: number) => Promise<Response>;
  type On = (
    name: "config:request" | "before:request" | "before:swap" | "after:swap" | "finally:request",
    selector: string,
    handle: (ctx: Context, event: CustomEvent) => void,
    root?: EventTarget,
  ) => void;

  /** An `Offer` of api/tables/play/pages/offers.py, which explains the fields. */
  interface Offer {
    move: string;
    steps: string[];
    may: string[];
    asks?: string;
    button?: string;
    several?: boolean;
    noise?: string;
    damage?: number;
    kills?: boolean;
  }

  /** What the table shows of a decision, beside the picks. */
  interface Shown {
    /** The move that a hint names. */
    hinted?: string;
    /** The ships to show close up. */
    zoomed: string[];
    /** The prompt before the player picks. */
    question?: string;
    /** Whether a lone ship waits for its zone. */
    lone?: boolean;
  }

  /** Only some browsers have these. */
  interface Navigator {
    audioSession?: { type: string };
    connection?: EventTarget;
    standalone?: boolean;
  }
}
