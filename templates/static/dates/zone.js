// A new date is in the browser's time zone, unless its form says otherwise.
import { byId } from "../dom.js";

const menu = byId("zone", HTMLSelectElement);
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
if ("unset" in menu.dataset && [...menu.options].some(({ value }) => value === timeZone))
  menu.value = timeZone;
