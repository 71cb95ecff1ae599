package model

import (
	"slices"

	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Most formats keep picture and sound as separate items, where a caskfilm clip has both. These functions go between the two.

// SplitAudio returns tracks in which no video item is heard: each video track's sound is on an audio track of its own.
func SplitAudio(tracks []Track) []Track {
	pictures := OfKind(tracks, timeline.Video)
	var sounds []Track
	for i, track := range pictures {
		if sound := track.Filter(Item.Audible); len(sound.Items) > 0 {
			disabled := track.Disabled || track.Muted
			sounds = append(sounds, Track{Name: track.Name + " sound", Kind: timeline.Audio, Disabled: disabled, Items: sound.Items})
		}
		pictures[i].Items = slices.Clone(track.Items)
		for j, item := range track.Items {
			pictures[i].Items[j].Disabled, pictures[i].Items[j].Gain = item.Disabled || item.Hidden, 0
		}
	}
	return slices.Concat(pictures, sounds, OfKind(tracks, timeline.Audio))
}

// playback is all that decides which source an item plays when.
type playback struct {
	sourceKey
	span    span
	in      ticks
	speed   mediatime.Speed
	reverse bool
}

func playbackOf(item Item) playback {
	in := item.In.Round(mediatime.Millisecond)
	return playback{sourceKey: item.sourceKey(), span: item.Span(), in: in, speed: item.Speed, reverse: item.Reverse}
}

// mergeChannels keeps one item of a file whose channels each have their own, since a clip plays them all.
func mergeChannels(tracks []Track) []Track {
	type twin struct {
		playback
		disabled bool
	}
	channels := map[twin]string{}
	for i, track := range tracks {
		tracks[i].Items = slices.DeleteFunc(track.Items, func(item Item) bool {
			if item.Channel == "" {
				return false
			}
			key := twin{playbackOf(item), item.Disabled || track.Disabled}
			if channels[key] == "" {
				channels[key] = item.Channel
			}
			return channels[key] != item.Channel
		})
	}
	return tracks
}

// mergeAudio makes one clip of each video item and an audio item that matches it exactly. Any other video item is muted.
// Audio items that cross-fade go together or not at all.
//
//	before  V1 [ A   ][ B   ]     after  V1 [ A   ][ B muted ]
//	        A1 [ A   ]  [ B ]            A1          [ B     ]
func (r *Reader) mergeAudio(tracks []Track) []Track {
	type slot struct {
		playback
		off bool
	}
	pictures, silent := OfKind(tracks, timeline.Video), map[slot][]*Item{}
	for _, track := range pictures {
		for i := range track.Items {
			if item := &track.Items[i]; item.FreezeAt == nil && !item.IsStatic() {
				key := slot{playbackOf(*item), track.Disabled}
				item.Muted, silent[key] = true, append(silent[key], item)
			}
		}
	}
	var sounds []Track
	for _, track := range OfKind(tracks, timeline.Audio) {
		var kept []Item
		for _, run := range track.Filter(func(item Item) bool { return item.FreezeAt == nil }).Runs() { // a freeze frame has no sound
			unmatched := slices.ContainsFunc(run, func(sound Item) bool {
				waiting := silent[slot{playbackOf(sound), track.Disabled}]
				return len(waiting) == 0 || sound.Transition != nil && sound.Outgoing() != waiting[0].Outgoing()
			})
			for _, sound := range run {
				sound.SoundFade, sound.PictureFade = sound.PictureFade, timeline.Fades{}
				if unmatched {
					kept = append(kept, sound)
					continue
				}
				key := slot{playbackOf(sound), track.Disabled}
				silent[key][0].attachAudio(sound)
				silent[key] = silent[key][1:]
			}
		}
		track.Items = kept
		if len(kept) > 0 {
			sounds = append(sounds, track)
		}
	}
	for _, track := range pictures {
		for i, item := range track.Items {
			r.Lost.AddIf(item.hardAudioCut && track.Items[i+1].Audible(),
				"hard cuts in the sound under a dissolve (the sound cross-fades too)", item.Name)
		}
	}
	return append(pictures, sounds...)
}

// attachAudio gives a video item its sound back.
func (i *Item) attachAudio(sound Item) {
	i.Muted, i.Hidden = sound.Disabled && !i.Disabled, i.Disabled && !sound.Disabled
	i.Disabled, i.Gain, i.SoundFade = i.Disabled && sound.Disabled, sound.Gain, sound.SoundFade
	i.hardAudioCut = i.Transition != nil && sound.Transition == nil && !sound.Disabled
}
