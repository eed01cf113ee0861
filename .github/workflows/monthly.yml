# There is no lock file, so a monthly run shows when a new release of a dependency breaks a lesson.
# It has a file of its own because GitHub disables a scheduled workflow after 60 quiet days.
name: Monthly

on:
  schedule:
    - cron: "17 5 1 * *"

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yml
