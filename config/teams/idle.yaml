name: idle
description: Never moves
brain: idle
keeper: idle
