description: An overhead camera that misreads markers, and robots and a ball that differ from the pitch file
base: camera
misread_markers: 0.0333
model_error: 0.2
wheel_error: 0.03
