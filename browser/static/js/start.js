// Starts the app, or says why it cannot. Even a very old browser must be able to read this file.

(function () {
  var here = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  // A module with one function that makes a 128-bit vector, as the engine does.
  var vectors = [
    0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15,
    11
  ];

  function isNewEnough() {
    try {
      return (
        CSS.supports("color", "light-dark(red, red)") &&
        WebAssembly.validate(new Uint8Array(vectors)) &&
        "DecompressionStream" in window &&
        "Worker" in window
      );
    } catch (_) {
      return false;
    }
  }

  /** @param {string} words */
  function refuse(words) {
    var app = /** @type {HTMLElement} */ (document.getElementById("app"));
    app.innerHTML = '<main><h1>Trickwise</h1><p role="alert"></p><button>Try again</button></main>';
    app.getElementsByTagName("p")[0].textContent = words;
    app.getElementsByTagName("button")[0].onclick = function () {
      location.reload();
    };
  }

  /** @param {string} name */
  function load(name) {
    var script = document.createElement("script");
    script.type = "module";
    script.src = here.replace(/start\.js$/, name);
    script.onerror = function () {
      refuse("Part of Trickwise could not be downloaded. Check your connection.");
    };
    document.head.appendChild(script);
  }

  if (location.protocol === "file:") {
    refuse("A browser will not run Trickwise from a file. Put this folder on a web host.");
  } else if (!isNewEnough()) {
    refuse(
      "This browser is too old to run Trickwise, or has WebAssembly turned off. " +
        "Update it, or use a Chrome, Edge, Firefox or Safari from 2025 or later."
    );
  } else {
    load("connection.js"); // which starts Python without waiting for the pages
    load("main.js");
  }
})();
