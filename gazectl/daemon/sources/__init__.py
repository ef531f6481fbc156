"""Where faces come from: a camera, a video, a trace or the drawn user."""
