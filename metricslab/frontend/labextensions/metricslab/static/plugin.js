// Keeps a learner's place in JupyterLab and Notebook 7. It leaves alone any notebook that does not
// use metricslab.

import { showBanners } from "./banners.js";
import { explainOutputs } from "./explanations.js";
import { isLesson, mentions } from "./notebook.js";
import { keepPlace } from "./place.js";
import { manageSaving } from "./saving.js";
import { keepViews } from "./views.js";
import { createWork } from "./work.js";

export function createPlugin(library) {
  return {
    id: "metricslab:plugin",
    autoStart: true,
    activate(app) {
      const href = new URL("plugin.css", import.meta.url);
      document.head.append(
        Object.assign(document.createElement("link"), { rel: "stylesheet", href }),
      );
      const work = createWork(app, library);

      function attend(panel) {
        const saving = manageSaving(app, panel);
        explainOutputs(panel, keepViews(panel, saving));
        keepPlace(app, panel, saving, library);
        if (isLesson(panel)) showBanners(panel, () => work.guard(panel, saving), library);
      }

      app.docRegistry.addWidgetExtension("Notebook", {
        createNew(panel, context) {
          context.ready.then(() => {
            if (panel.isDisposed) return;
            function attendIfOurs() {
              if (!mentions(panel, /\bmetricslab\b/)) return;
              panel.sessionContext.statusChanged.disconnect(attendIfOurs);
              attend(panel);
            }
            panel.sessionContext.statusChanged.connect(attendIfOurs);
            attendIfOurs();
          });
        },
      });
    },
  };
}
