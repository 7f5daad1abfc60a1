// A tick of the box counts at once.
import { maybe } from "../dom.js";

const form = maybe("agreement");
if (form instanceof HTMLFormElement) form.addEventListener("change", () => form.submit());
