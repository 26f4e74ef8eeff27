// Rushes in, and keeps the enemy short of points with the tazer between sword strokes.

// Facing costs a point even when it changes nothing, so the heading is remembered.
def face(way) {
  if (way = heading) { return }
  if (way = "east") { paid = face_east() }
  else if (way = "west") { paid = face_west() }
  else if (way = "south") { paid = face_south() }
  else { paid = face_north() }
  if (paid) { heading = way }
}

// Faces the nearest enemy, and notes how far ahead and to the right it is.
def aim {
  dx = get_entity_x("enemy") - get_pos_x()
  dy = get_entity_y("enemy") - get_pos_y()
  if (dx * dx >= dy * dy) {
    if (dx > 0) { face("east") ahead = dx right = dy }
    else { face("west") ahead = -dx right = -dy }
  } else if (dy > 0) { face("south") ahead = dy right = -dx }
  else { face("north") ahead = -dy right = dx }
}

def safe(x, y) {
  return is_tile_empty(x, y) & get_tile_type(x, y) != "LV" & get_tile_type(x, y) != "TR"
}

// One step on: over a pit, through a wall or around anything else.
def advance {
  if (safe(1, 0)) { return move_forward() }
  if (get_tile_type(1, 0) = "WL") { return dig() }
  if (safe(2, 0)) { return jump() }
  if (right >= 0 & safe(0, 1)) { turn("right") } else { turn("left") }
  heading = "unknown"
  return move_forward()
}

my_turn {
  repeat(5) {
    aim()
    if (ahead > 4 & safe(1, 0) & safe(2, 0) & safe(3, 0) & safe(4, 0)) { dash() }
    else if (ahead > 1) { advance() }
    else {
      if (right != 0 & safe(1, 0)) { move_forward() right = 0 }
      if (right = 0) { tazer() }
      aim()
      while (sword_swing()) {}
      return
    }
  }
}
