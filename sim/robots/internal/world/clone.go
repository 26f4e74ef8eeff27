package world

import "slices"

// Clone gives a copy of the battle that shares nothing that changes. It has no Log.
func (w *World) Clone() *World {
	twin := *w
	twin.Log, twin.cells, twin.Robots = nil, slices.Clone(w.cells), slices.Clone(w.Robots)
	twin.Actor, twin.Teams = &twin.Robots[w.Actor.index], [2][]*Robot{}
	for side, team := range w.Teams {
		for _, robot := range team {
			twin.Teams[side] = append(twin.Teams[side], &twin.Robots[robot.index])
		}
	}
	return &twin
}

// Suffers reports whether a robot has the status of that name.
func (r *Robot) Suffers(name string) bool {
	status := slices.Index(statusNames, name)
	return status >= 0 && r.suffers[status] > 0
}
