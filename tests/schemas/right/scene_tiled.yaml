scene: tiled
level: {file: floor.tmj, solid: [walls]}
