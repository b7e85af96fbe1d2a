name: playbook
description: States of weighted strategies, changed by triggers and by teammates' messages
brain: playbook
keeper: line
formation: 1
playbook: standard
