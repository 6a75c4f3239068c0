# Stories of the résumé exporter
project: Exporter
development_status:
  epic-1: in-progress
  1-1-lay-out-a-page: done
  1-2-fonts: review
  epic-1-retrospective: optional

  epic-2: backlog
  2-1-button: 'ready-for-dev'
