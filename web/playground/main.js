// The playground. Each part watches the state that it shows, and changes it through `update`.

import { credentials } from "./api.js";
import { input, onTyped } from "./dom.js";
import { showError } from "./errors.js";
import { setUpFile } from "./file.js";
import { setUpOptimizers } from "./optimizers.js";
import { setUpPlayer } from "./player.js";
import { another, setUpPractice } from "./practice.js";
import { setUpPresets } from "./presets.js";
import { setUpProblem } from "./problem.js";
import { setUpSharing } from "./share.js";
import { measure, setUpSlider } from "./slider.js";
import { setUpSolution, solve } from "./solution.js";
import { draw, setUpStage } from "./stage.js";
import { restore } from "./state.js";
import { setUpTour } from "./tour.js";
import { setUpViews } from "./views.js";

await setUpPresets().catch(showError);
setUpStage();
setUpViews();
setUpSlider();
setUpPlayer();
setUpProblem();
setUpOptimizers();
setUpFile();
setUpTour();
setUpSolution();
setUpPractice();
setUpSharing();

onTyped(input("key"), (key) => {
  credentials.key = key;
  [draw, measure, solve, another].forEach((retry) => retry());
});
addEventListener("hashchange", restore);
restore();
another();
