// Keeps a learner's place in JupyterLab and Notebook 7. It leaves alone any notebook that does not
// use metricslab.

import { showBanners } from "./banners.js";
import { explainOutputs } from "./explanations.js";
import { isLesson, mentions } from "./notebook.js";
import { keepPlace } from "./place.js";
import { coverResults } from "./predictions.js";
import { manageSaving } from "./saving.js";
import { containSlips } from "./slips.js";
import { followInputs } from "./staleness.js";
import { keepOtherTabsWork } from "./tabs.js";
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
        if (isLesson(panel)) keepOtherTabsWork(app, panel.context);
        const saving = manageSaving(app, panel);
        const views = keepViews(panel, saving);
        explainOutputs(panel, views, followInputs(app, panel, views));
        keepPlace(app, panel, saving, library);
        if (!isLesson(panel)) return;
        panel.addClass("metricslab-lesson");
        containSlips(app, panel);
        coverResults(panel, views);
        showBanners(panel, (isBinder) => work.offer(panel, saving, isBinder), library);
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
