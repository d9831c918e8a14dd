// The table cards and the report.

import "../computer.js";

document.getElementById("print").addEventListener("click", () => print());
document.addEventListener("computer", () => location.reload());
