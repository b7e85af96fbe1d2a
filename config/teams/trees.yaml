name: trees
description: Subramanian et al.'s decision trees, the keeper's included
brain: trees
keeper: trees
formation: 1
