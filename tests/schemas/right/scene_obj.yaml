scene: baked
level: {file: floor.obj, height: 2, climb: 0.5, slope: 40, cell: 0.2, cell_height: 0.2, up: y}
