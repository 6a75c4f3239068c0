name: planward
on:
  schedule:
    - cron: "$WEEKLY"
  workflow_dispatch:
permissions:
  contents: write # To push archive tags and delete branches.
  pull-requests: read # To hold branches that have an open pull request.
concurrency: planward
jobs:
  cleanup:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # Finding merged branches takes the whole history.
      - name: Install planward
        run: $INSTALL
      - run: |
          planward $CLEANUP
        env:
          GH_TOKEN: ${{ github.token }}
          PLANWARD_ACTOR: github-actions
          # Set one of these secrets, or the job's log is the only warning that anyone gets.
          PLANWARD_SLACK_URL: ${{ secrets.PLANWARD_SLACK_URL }}
          PLANWARD_WEBHOOK_URL: ${{ secrets.PLANWARD_WEBHOOK_URL }}
