"""The bundle's entry point. It has no Python to run a script with, so the build's trial is reached from here."""

import sys

if sys.argv[1:2] == ["--trial"]:
    import trial

    trial.main(sys.argv[2], sys.executable)
else:
    from desktop.main import main

    sys.exit(main())
