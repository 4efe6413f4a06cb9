scene: z_up
level: {file: floor_z_up.obj, up: z}
