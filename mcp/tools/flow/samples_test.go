package flow_test

import (
	"encoding/json"
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/session"
	"caskfilm/flow/flowapp"
	"caskfilm/mcp/host"
)

// samples has, for each tool, the arguments of calls that work in [sampleProject]. Those of an edit must change it.
var samples = map[string][]string{
	"meta_capabilities": {`{}`},
	"meta_guidance":     {`{"topic": "overview"}`},
	"project_list":      {`{}`},
	"project_create":    {`{"name": "Other", "width": 64, "height": 36}`, `{"name": "Copy", "from": "home/projects/Piece.caskflow"}`},
	"project_open":      {`{"name": "Piece"}`},

	"history_list":       {`{}`, `{"since": "checkpoint_1"}`},
	"history_undo":       {`{}`},
	"history_redo":       {`{}`},
	"checkpoint_list":    {`{}`},
	"checkpoint_create":  {`{"name": "Now"}`},
	"checkpoint_restore": {`{"checkpoint_id": "checkpoint_1"}`},
	"job_status":         {`{}`, `{"job_id": "job_1"}`},
	"job_cancel":         {`{"job_id": "job_1"}`},

	"composition_get":            {`{}`, `{"node_id": "card", "depth": 1}`},
	"composition_check":          {`{}`},
	"composition_render_frame":   {`{"at": 1}`, `{"at": "reveal", "node_id": "title", "outlines": true}`},
	"composition_render_sheet":   {`{"start": 0, "end": 1}`},
	"composition_set":            {`{"name": "Teaser", "duration": 3}`},
	"composition_set_background": {`{"fill": "linear-gradient(90deg, navy, accent)"}`},
	"composition_set_theme":      {`{"colours": {"accent": "#f40"}}`},
	"composition_shift_time":     {`{"at": 0.5, "by": 0.5}`},
	"marker_set":                 {`{"name": "outro", "time": 1.5}`, `{"name": "reveal"}`},

	"node_catalog":       {`{}`, `{"kind": "text"}`},
	"node_get":           {`{"node_id": "title", "at": 0.5}`},
	"node_find":          {`{"kind": "text"}`},
	"node_measure":       {`{"node_ids": ["card", "title"], "at": 0.5}`},
	"node_add_container": {`{"parent_id": "card", "width": 20, "height": 20, "fill": "accent"}`},
	"node_add_text":      {`{"text": "More", "font_size": 12}`},
	"node_add_image":     {`{"asset_id": "asset_1"}`},
	"node_add_path":      {`{"d": "M0 0L20 10"}`, `{"shape": "star"}`},
	"node_add_chart":     {`{"kind": "line", "data": [3, 5, 8], "number": "0%"}`},
	"node_add_code":      {`{"code": "x = 1", "language": "py", "focus": "1"}`},
	"node_add_icon":      {`{"icon": "rocket"}`},
	"node_import":        {`{"path": "home/projects/Piece.caskflow", "width": 40}`},
	"node_add_pointer":   {`{"x": 10}`},
	"node_set":           {`{"node_ids": ["title"], "properties": {"text": "Goodbye", "end": 1.5}}`},
	"node_set_layout":    {`{"node_id": "card", "layout": "column", "gap": 4}`},
	"node_set_effects":   {`{"node_id": "card", "blur": 2}`},
	"node_set_mask":      {`{"node_id": "card", "mask_id": "curve"}`},
	"node_align":         {`{"node_ids": ["card", "dot"], "align": "right"}`},
	"node_reparent":      {`{"node_ids": ["dot"], "parent_id": "card"}`},
	"node_group":         {`{"node_ids": ["card", "dot"]}`},
	"node_duplicate":     {`{"node_id": "card", "count": 2}`},
	"node_delete":        {`{"node_ids": ["card"]}`},

	"keyframe_list":           {`{"node_id": "dot"}`, `{"node_id": "dot", "property": "y", "every": 0.5}`},
	"keyframe_set":            {`{"node_id": "dot", "property": "opacity", "time": 1, "value": 0.5, "easing": "linear"}`},
	"keyframe_clear":          {`{"node_id": "dot", "property": "y"}`},
	"keyframe_set_easing":     {`{"node_id": "dot", "property": "y", "easing": "spring"}`},
	"animation_catalog":       {`{}`},
	"animation_apply_preset":  {`{"node_ids": ["dot"], "preset": "pulse", "at": 1}`},
	"animation_apply_to_text": {`{"node_id": "title", "preset": "fade_in", "by": "word", "at": 0}`},
	"animation_stagger":       {`{"node_id": "card", "interval": 0.1, "preset": "fade_in"}`},
	"animation_follow_curve":  {`{"node_id": "dot", "points": [[0, 0], [40, 20], [80, 0]], "at": 0, "duration": 1}`},
	"animation_retime":        {`{"node_ids": ["dot"], "by": 0.2}`},
	"pointer_perform":         {`{"to": "title", "at": 0.2, "action": "click"}`},

	"camera_get":          {`{"at": 1}`},
	"camera_add":          {`{"zoom": 1.2}`},
	"camera_set_keyframe": {`{"time": 1, "zoom": 2}`},
	"camera_apply_move":   {`{"move": "push_in", "at": 0, "duration": 1}`},

	"library_list":   {`{}`},
	"icon_search":    {`{"query": "arrow"}`},
	"font_list":      {`{}`},
	"library_import": {`{"paths": ["other.png"]}`},
	"asset_remove":   {`{"asset_id": "asset_1"}`},

	"audio_get":        {`{}`},
	"audio_find_beats": {`{"asset_id": "asset_2"}`},
	"audio_add":        {`{"asset_id": "asset_2", "at": 1}`},
	"audio_set":        {`{"sound_id": "sound_1", "gain_db": -6}`},
	"audio_remove":     {`{"sound_id": "sound_1"}`},
	"audio_set_tempo":  {`{"bpm": 90}`},

	"generation_list_models": {`{}`},
	"generation_balance":     {`{}`},
	"generation_estimate":    {`{"kind": "speech", "text": "One"}`},
	"generation_start":       {`{"kind": "speech", "text": "One", "model": "local/flite"}`},

	"export_plan":  {`{}`},
	"export_start": {`{"path": "film.mp4", "end": 0.2, "overwrite": true}`},
}

func sampleCalls(t *testing.T, tool host.Tool) (calls []args) {
	if len(samples[tool.Name]) == 0 {
		t.Fatalf("%s has no sample call", tool.Name)
	}
	for _, text := range samples[tool.Name] {
		var arguments args
		testkit.Must(0, json.Unmarshal([]byte(text), &arguments))(t)
		calls = append(calls, arguments)
	}
	return calls
}

// sampleProject has something of every kind, and a change to redo. Only the tools that need them get media or a job.
func sampleProject(t *testing.T, tool host.Tool) *flowtest.Env {
	e := flowtest.In(t, testenv.WarmFolder(t), session.Options{})
	e.Start(nil)
	e.JSON("checkpoint_create", args{"name": "Empty"})
	card := e.Add("container", args{"name": "card", "layout": "row", "fill": "surface", "x": 10, "y": 10})
	e.Add("text", args{"name": "title", "parent_id": card, "text": "Hello there", "font_size": 14})
	e.Add("icon", args{"name": "tick", "parent_id": card, "icon": "check", "size": 14})
	dot := e.Add("container", args{"name": "dot", "shape": "ellipse", "width": 10, "height": 10, "fill": "accent", "x": 120})
	e.Add("path", args{"name": "curve", "d": "M10 80Q80 40 150 80"})
	e.Add("pointer", args{"name": "pointer", "size": 12})
	e.Do("marker_set", args{"name": "reveal", "time": 1})
	e.Do("keyframe_set", args{"node_id": dot, "property": "y", "time": 0, "value": 10})
	e.Do("keyframe_set", args{"node_id": dot, "property": "y", "time": 1, "value": 60})
	e.Do("animation_apply_preset", args{"node_ids": []any{card}, "preset": "fade_in", "at": 0})
	if tool.Area == flowapp.Library || tool.Area == flowapp.Audio || tool.Input.Properties["asset_id"] != nil {
		addSampleMedia(t, e)
	}
	if tool.Input.Properties["job_id"] != nil {
		e.Export("job.mp4", args{"end": 0.1})
	}
	e.Add("container", nil)
	e.Do("history_undo", nil)
	return e
}

// addSampleMedia imports a picture and some music with a beat, and leaves other.png beside them.
func addSampleMedia(t *testing.T, e *flowtest.Env) {
	picture := testenv.Made(t, "sample.png", "-f lavfi -i testsrc=s=64x48 -frames:v 1")
	music := testenv.Made(t, "sample.wav", "-f lavfi -i aevalsrc='sin(900*t)*exp(-60*mod(t,0.5))/2':d=8:s=8000")
	e.Do("library_import", args{"paths": []string{picture, music}})
	e.Do("audio_add", args{"asset_id": "asset_2"})
	testenv.Copy(t, testenv.Made(t, "other.png", "-f lavfi -i color=red:s=16x16 -frames:v 1"), e.Path("other.png"))
}
