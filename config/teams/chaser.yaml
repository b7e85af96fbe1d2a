name: chaser
description: Every outfield robot goes for the ball and shoots
brain: chaser
keeper: line
