package arena

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/evolve/evolve/internal/view/playback"
)

// An openBattle is also the message that brings an edit.
type openBattle struct {
	Battle
	timeline *playback.Timeline
	narrator *playback.Narrator
}

type unedited struct{}

func open(battle Battle) openBattle {
	timeline := playback.NewTimeline(battle.Open)
	return openBattle{battle, timeline, playback.NewNarrator(battle.Warriors, timeline.Replay())}
}

// awaitEdit assembles and opens away from the model, so keys are heard meanwhile.
func (m *model) awaitEdit() tea.Cmd {
	const period = 250 * time.Millisecond
	edited := m.edited
	if edited == nil {
		return nil
	}
	return tea.Tick(period, func(time.Time) tea.Msg {
		if battle, changed := edited(); changed {
			return open(battle)
		}
		return unedited{}
	})
}

// replace goes over to an edited battle, at the same tick and with the same breakpoints.
func (m *model) replace(battle openBattle) {
	var conditions []playback.Condition
	for _, b := range m.breakpoints {
		conditions = append(conditions, b.Condition)
	}
	m.breakpoints = battle.narrator.Breakpoints(playback.Carry(conditions, m.Warriors, battle.Warriors))
	if m.target >= theEnd {
		m.target = m.timeline.Tick()
	}
	m.paused = m.paused || m.timeline.Over() // or it would play on from the old end
	if m.paused {
		m.keptTick = max(m.keptTick, m.target)
		m.target = m.keptTick
	}
	m.openBattle, m.end, m.hit, m.search, m.running = battle, nil, nil, nil, false
	m.message, m.wantsVerdict = "", !battle.Outdated
}

// findVerdict looks for the end of an edited battle, for part of a pulse.
func (m *model) findVerdict() {
	if !m.wantsVerdict {
		return
	}
	m.timeline.FindEnd(time.Now().Add(pulsePeriod / 2))
	if end := m.timeline.End(); end != nil {
		m.message, m.wantsVerdict = "After the edit: "+m.narrator.Verdict(*end), false
	}
}
