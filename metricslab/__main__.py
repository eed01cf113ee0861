from metricslab.cli import main

raise SystemExit(main())
