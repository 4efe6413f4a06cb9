scene: grid
level: {rows: ["..", ".#"], cell_size: 2, legend: {"#": pit, "~": water}}
