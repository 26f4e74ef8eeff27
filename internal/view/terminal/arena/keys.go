package arena

import (
	"slices"

	tea "charm.land/bubbletea/v2"
)

const (
	playKeys = "q quit  space pause  ←→ step  ↑↓ speed  [] jump  r restart  e end"
	coreKeys = ",. cell  g go to  f follow  tab side  i listing  c C run on, back  W last write"
	stopKeys = "break when:  x the cell runs  X its line runs  w it is written  d a process dies"
	mapKeys  = ",. tile  g go to  f follow  tab side  i getters"
)

func (m *model) press(key tea.KeyPressMsg) (quit bool) {
	name := key.String()
	m.message = ""
	switch {
	case name == "ctrl+c":
		return true
	case m.asking:
		m.answer(key)
	case name == "q" || name == "esc":
		return true
	default:
		m.move(name)
		m.inspect(name)
		m.debug(name)
	}
	return false
}

// move obeys the keys that move in time.
func (m *model) move(key string) {
	goTo := func(tick int) { m.target, m.running, m.keptTick, m.search = max(tick, 0), false, 0, nil }
	now := m.target
	if m.target >= theEnd { // still on its way
		now = m.timeline.Tick()
	}
	switch key {
	case "space", "p":
		m.paused = !m.paused
		goTo(now)
	case "right", "l", "n":
		m.paused = true
		goTo(now + 1)
	case "left", "h", "b":
		m.paused = true
		goTo(now - 1)
	case "pgdown", "]":
		goTo(now + 2*m.speed)
	case "pgup", "[":
		goTo(now - 2*m.speed)
	case "up", "+", "=", "k":
		m.speed = min(2*m.speed, topSpeed)
	case "down", "-", "j":
		m.speed = max(m.speed/2, 1)
	case "r", "home":
		goTo(0)
	case "e", "end":
		goTo(theEnd)
	case "c":
		goTo(theEnd)
		m.running = true
	}
}

// inspect obeys the keys that choose a cell or a process.
func (m *model) inspect(key string) {
	const page = 16
	switch key {
	case ",":
		m.choose(m.chosen - 1)
	case ".":
		m.choose(m.chosen + 1)
	case "<":
		m.choose(m.chosen - page)
	case ">":
		m.choose(m.chosen + page)
	case "g":
		m.asking, m.typed = true, ""
	case "f":
		if m.followed == 0 && m.following.Here != 0 {
			m.followed = m.following.Here
		} else {
			m.followed = m.following.Next
		}
	case "F":
		m.followed = m.following.Previous
	case "tab":
		m.followNextSide()
	case "i":
		m.toggled = !m.toggled
	}
}

func (m *model) choose(cell int) {
	cells := len(m.frame.Owners)
	m.chosen, m.followed = (cell%cells+cells)%cells, 0
}

func (m *model) followNextSide() {
	next := 0
	if process := m.following.Process; process != nil {
		next = process.Side + 1
	}
	for _, id := range slices.Concat(m.following.Oldest[next:], m.following.Oldest[:next]) {
		if id != 0 {
			m.followed = id
			return
		}
	}
}

// answer takes a key while a place is being typed.
func (m *model) answer(key tea.KeyPressMsg) {
	switch key.String() {
	case "esc":
		m.asking = false
	case "backspace":
		letters := []rune(m.typed)
		m.typed = string(letters[:max(len(letters)-1, 0)])
	case "enter":
		m.asking = false
		place, err := m.narrator.Find(m.typed)
		if err != nil {
			m.message = err.Error()
			return
		}
		m.choose(place.Cell)
	default:
		m.typed += key.Text
	}
}
