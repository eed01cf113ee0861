// JupyterLab loads an extension as a Module Federation container. This one serves plain modules,
// so there is nothing to build.
{
  const here = document.currentScript.src;
  let shared;
  const library = async (name) => (await Object.values(shared[name])[0].get())();

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.metricslab = {
    init(scope) {
      shared = scope;
    },
    async get(module) {
      const { createPlugin } = await import(new URL(module, here));
      return () => ({ __esModule: true, default: createPlugin(library) });
    },
  };
}
