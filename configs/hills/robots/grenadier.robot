// Lobs grenades over walls, so it needs no line of fire, and runs after each one.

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

def back_off(steps) {
  repeat(steps) {
    if (safe(-1, 0)) { move_backward() }
  }
}

def distance {
  if (right < 0) { return ahead - right }
  return ahead + right
}

my_turn {
  repeat(3) {
    aim()
    if (ahead = 1) { sword_swing() }
    else if (distance() <= 5) {
      // The blast reaches one tile past the throw.
      if (distance() = 5) { grenade(ahead - 1, right) } else { grenade(ahead, right) }
      back_off(2)
      return
    }
    else { advance() }
  }
}
