export { bubble } from "./news.js";
