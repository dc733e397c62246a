// The teachers' page. Like the playground, it has one state, and each part watches what it shows.

import { setUpConnection } from "../playground/connection.js";
import { setUpGrading } from "./grading.js";
import { setUpHandout } from "./handout.js";
import { setUpQuestions } from "./questions.js";
import { update } from "./state.js";

document
  .querySelectorAll("form.card")
  .forEach((form) => form.addEventListener("submit", (event) => event.preventDefault()));
setUpConnection();
setUpQuestions();
setUpHandout();
setUpGrading();
update({});
