// The functions that a bred script may call. It gets only those that it uses.

def abs(n) {
  if (n < 0) { return -n }
  return n
}

def gap_x { return get_entity_x("enemy") - get_pos_x() }

def gap_y { return get_entity_y("enemy") - get_pos_y() }

def enemy_distance { return abs(gap_x()) + abs(gap_y()) }

def enemy_in_line { return gap_x() = 0 | gap_y() = 0 }

def face_along_x {
  if (gap_x() > 0) { face_east() } else { face_west() }
}

def face_along_y {
  if (gap_y() > 0) { face_south() } else { face_north() }
}

def face_enemy {
  if (abs(gap_x()) >= abs(gap_y())) { face_along_x() } else { face_along_y() }
}

def face_enemy_line {
  if (abs(gap_x()) < abs(gap_y())) { face_along_x() } else { face_along_y() }
}

my_turn {}
