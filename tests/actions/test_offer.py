import itertools
import math
import random
from collections import defaultdict
from dataclasses import replace

import pytest

from benchmarks.recorded import laid_in
from benchmarks.recorded.errors import real_fields
from gazectl.actions.config.abilities import Abilities
from gazectl.actions.gestures.sample import Trigger
from gazectl.actions.interactions.pointing.offer.markers import free_markers
from gazectl.actions.messages.action import Lesson
from gazectl.actions.messages.events import MouseMoved
from gazectl.actions.messages.output import Click, Move, Scroll, Shortcut
from gazectl.actions.messages.queries import CheckControl, Control, ControlsFound, FindControls
from gazectl.actions.messages.writing import Speak
from gazectl.common.geometry import Rect, towards
from gazectl.common.screens import Screen, Screens
from gazectl.simulation.habits import STARING
from gazectl.simulation.pilot import DWELL_ONLY, Pilot, RoughPilot
from gazectl.simulation.script import knock_by_blinks, look, shut, wait
from gazectl.simulation.webcam import Webcam
from tests.actions.tracked import tracked

WAYS = ["gaze", "hybrid", "head", "joystick"]
NECK = Abilities(gaze_error=0.03, head_range_deg=(10, 8))
DIRECT = replace(STARING, follows=0, inspects=0, is_caught=0)
TWO = Screens((Screen(Rect(0, 0, 2560, 1440), 2.0), Screen(Rect(-1280, -200, 1280, 1024))))


def control(x, y, width=80, height=18):
    return Control(Rect.around((x, y), width, height), (x, y))


TOOLBAR = [control(700 + 90 * n, 500) for n in range(6)]
LIST = [control(300 + 100 * column, 200 + 20 * row) for column in range(6) for row in range(30)]


def offered(place=(880, 500), controls=TOOLBAR, **options):
    pilot = Pilot(habits=STARING, **options).among(controls)
    return pilot.look_at(place, 1.5).do(shut(0.9), wait(0.15))


def test_the_controls_are_asked_for_under_the_lids_so_the_offer_shows_at_once():
    pilot = offered()
    assert len(pilot.of(FindControls)) == 1
    assert TOOLBAR[2].rect in [option.outline for option in pilot.shown.offer.options]
    assert (pilot.shown.zoom, pilot.clicks) == (None, [])


def test_one_blink_and_one_look_click_and_teach_the_gaze_twice():
    pilot = offered()
    marker = pilot.shown.option_for(TOOLBAR[3].rect).marker.centre
    assert pilot.react().look_at(marker, 0.8).clicks == [(Click(), TOOLBAR[3].point)]
    assert pilot.of(Lesson) == []
    taught = [Screens().bounds.at(lesson.target) for lesson in pilot.do(wait(15)).of(Lesson)]
    assert taught == [pytest.approx(marker), pytest.approx(TOOLBAR[3].point)]


@pytest.mark.parametrize("then", ["undo", "back", "mouse"])
def test_a_click_that_is_taken_back_teaches_nothing(then):
    pilot = Pilot().among(TOOLBAR).do(wait(1))
    assert pilot.select(TOOLBAR[0].rect)
    pilot.do(wait(3)).take(pilot.mapper.handle(MouseMoved((5, 5))) if then == "mouse" else pilot.mapper.do(then))
    assert pilot.do(wait(15)).of(Lesson) == []


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("has_gaze", [True, False])
def test_no_closure_clicks_by_itself(way, has_gaze):
    pilot = Pilot(NECK, pointing=way, has_gaze=has_gaze, bindings={"left_wink": "left_click"})
    pilot.do(wait(2), shut(0.9), wait(0.3))
    assert pilot.shown.offer or pilot.shown.zoom
    pilot.do(wait(7), replace(shut(0.6), lids=(0.0, 1.0)), wait(7))
    assert (pilot.clicks, len(pilot.mapper.stack)) == ([], 0)


def test_without_any_calibration_the_bare_pupils_confirm():
    pilot = Pilot(has_gaze=False)
    [option] = pilot.do(wait(2), shut(0.9), wait(0.3)).shown.offer.options
    assert pilot.look_at(option.marker.centre, 1).clicks == [(Click(), (960, 540))]


@pytest.mark.parametrize("way", ["hybrid", "head"])
def test_with_confirming_off_a_held_blink_clicks(way):
    assert len(Pilot(NECK, pointing=way, confirm=False).do(wait(2), shut(0.9), wait(0.3)).clicks) == 1


def test_a_steered_pointer_is_offered_the_control_under_it_and_clicks_at_its_own_place():
    under = control(950, 540)
    pilot = offered((960, 540), [under, control(950, 570)], abilities=NECK, pointing="head")
    [option] = (option for option in pilot.shown.options if option.at)
    assert option.outline == under.rect
    assert pilot.react().look_at(option.marker.centre, 1).clicks == [(Click(), (960, 540))]


def test_a_look_back_from_the_wrong_marker_clicks_nothing():
    pilot = offered().react()
    pilot.look_at(pilot.shown.option_for(TOOLBAR[1].rect).marker.centre, 0.4)
    assert pilot.shown.option_for(TOOLBAR[1].rect).lit
    assert (pilot.look_at((880, 500), 4).clicks, pilot.shown.offer) == ([], None)


@pytest.mark.parametrize("fps", [15, 30])
@pytest.mark.parametrize("seen_s", [0.07, 0.1, 0.2])
def test_the_eyes_may_leap_to_a_marker_during_a_natural_blink(seen_s, fps):
    pilot = offered(fps=fps).do(wait(seen_s))
    marker = Screens().bounds.fractions(pilot.shown.option_for(TOOLBAR[2].rect).marker.centre)
    assert pilot.do(replace(shut(0.2), gaze=marker), wait(1.2)).clicks == [(Click(), TOOLBAR[2].point)]


def test_a_control_that_has_gone_is_not_clicked():
    pilot = offered().react()
    pilot.desktop.controls = []
    pilot.look_at(pilot.shown.option_for(TOOLBAR[2].rect).marker.centre, 1)
    assert pilot.clicks == []
    assert "not clicked" in pilot.shown.words


def test_a_silent_program_costs_only_the_zoom():
    pilot = Pilot()
    pilot.mapper.configure(replace(pilot.mapper.context, answers_queries=True))
    assert pilot.do(wait(1)).select((700, 400))
    assert pilot.clicks == [(Click(), pytest.approx((700, 400), abs=3))]


def test_the_zoom_stops_as_soon_as_the_controls_can_be_told_apart():
    pilot = offered((500, 500), LIST, abilities=Abilities(gaze_error=0.06))
    assert pilot.shown.zoom and not pilot.shown.offer
    assert pilot.until(lambda: pilot.shown.offer, 3)
    assert pilot.shown.zoom.view.width / pilot.shown.zoom.source.width < 7


@pytest.mark.parametrize("corner", [(0, 0), (1919, 1079)])
def test_the_zoom_shows_nothing_beyond_a_corner(corner):
    pilot = offered(corner, [])
    source = pilot.do(wait(0.5)).shown.zoom.source
    assert source.moved_into(Screens().bounds) == source


def test_gazectls_own_windows_never_zoom():
    pilot = Pilot(Abilities(gaze_error=0.08), habits=STARING).among(LIST).look_at((500, 500), 1.5).do(shut(0.85))
    pilot.mapper.handle(ControlsFound(pilot.of(FindControls)[0], tuple(LIST), own_window=True))
    assert all(option.at or option.name for option in pilot.do(wait(0.3)).shown.offer.options)
    assert not pilot.shown.zoom


@pytest.mark.parametrize("screen", TWO.all)
@pytest.mark.parametrize("sigma_px", [20, 75, 200])
def test_everywhere_there_are_markers_on_the_monitor_each_always_in_one_place(screen, sigma_px):
    places = defaultdict(set)
    for eyes in (screen.rect.at((x / 6, y / 6)) for x in range(7) for y in range(7)):
        markers = free_markers(screen, eyes, sigma_px)
        assert len(markers) >= 2
        for way, marker in markers.items():
            assert marker.moved_into(screen.rect) == marker and marker.distance(eyes) > 200
            places[way].add(marker)
    assert {len(each) for each in places.values()} == {1}


@pytest.mark.parametrize("place", [(40, 12), (2515, 1428), (-1235, 810), (-45, -188)])
@pytest.mark.parametrize("abilities", [Abilities(gaze_error=0.02), replace(DWELL_ONLY, gaze_error=0.02)])
def test_controls_in_the_corners_of_each_monitor(place, abilities):
    controls = [control(*place), control(place[0], place[1] + math.copysign(22, 400 - place[1]))]
    pilot = Pilot(abilities, TWO).among(controls).do(wait(0.5))
    assert pilot.select(controls[0].rect)
    assert pilot.clicks == [(Click(), place)]


@pytest.mark.parametrize("dwells", [False, True])
def test_the_rough_user_gets_what_they_want_from_a_list(dwells):
    chance, right = random.Random(0), 0
    for seed in range(10):
        pilot, wanted = RoughPilot(dwells=dwells, seed=seed, fps=20).among(LIST).do(wait(0.5)), chance.choice(LIST)
        any(pilot.select(wanted.rect) for _ in range(3))
        right += [wanted.rect.contains(at) for _, at in pilot.clicks] == [True]
    assert right >= 9


def test_someone_who_can_blink_may_dwell_too():
    pilot = Pilot(dwell_stays_armed=True).among(TOOLBAR).do(look(0.1, 0.1, 0.5))
    assert pilot.look_at((880, 500), 1.5).shown.offer


def test_after_a_dwell_one_look_is_not_enough():
    pilot = Pilot(DWELL_ONLY, habits=STARING).among(TOOLBAR).do(look(0.1, 0.1, 0.5)).look_at((880, 500), 1.5)
    assert pilot.look_at(pilot.shown.option_for(TOOLBAR[2].rect).marker.centre, 4).clicks == []


def looks_until_the_click(pilot, target=TOOLBAR[1]):
    answer, answered = pilot.answer_offer, []
    pilot.answer_offer = lambda target: answered.append(answer(target))
    assert pilot.select(target.rect) and target.rect.contains(pilot.clicks[0][1])
    return len(answered)


@pytest.mark.parametrize("controls", [TOOLBAR, []], ids=["a control", "by the zoom"])
def test_after_ignored_stares_the_marker_hops_more_often_and_the_click_is_still_made(controls):
    def looks_after(stares):
        pilot = Pilot(replace(DWELL_ONLY, gaze_error=0.04), habits=DIRECT).among(controls).do(look(0.1, 0.1, 0.5))
        return looks_until_the_click(pilot.do(*(look(0.3 + 0.4 * (stare % 2), 0.7, 7) for stare in range(stares))))

    assert 2 <= looks_after(0) < looks_after(3)


@pytest.mark.parametrize(("sureness", "looks"), [(1.0, 1), (0.1, 2)])
def test_a_doubtful_closure_takes_one_more_look(sureness, looks, monkeypatch):
    pilot = Pilot(Abilities(gaze_error=0.04), habits=DIRECT).among(TOOLBAR).do(wait(1))
    monkeypatch.setattr(
        "gazectl.actions.gestures.detector.Trigger", lambda name, t, *_, **__: Trigger(name, t, sureness=sureness)
    )
    assert looks_until_the_click(pilot) == looks


def test_eyes_may_stop_on_the_way_and_check_a_neighbour_and_another_marker():
    pilot = offered().react()
    mine, other = (pilot.shown.option_for(TOOLBAR[index].rect).marker.centre for index in (2, 1))
    for place, seconds in (other, 0.15), (TOOLBAR[1].point, 0.3), (towards((880, 500), mine, 0.5), 0.3), (mine, 0.7):
        pilot.look_at(place, seconds)
    assert pilot.clicks == [(Click(), TOOLBAR[2].point)]


def test_eyes_that_roam_before_they_come_to_a_marker_must_follow_it_once():
    pilot = offered().react()
    marker = pilot.shown.option_for(TOOLBAR[2].rect).marker.centre
    pilot.look_at(towards((880, 500), marker, -0.5), 1.2).look_at(marker, 0.7)
    [hopped] = pilot.shown.options
    assert (pilot.clicks, hopped.at) == ([], TOOLBAR[2].point)
    while pilot.shown.offer:
        pilot.answer_offer(TOOLBAR[2].rect)
    assert pilot.do(wait(0.2)).clicks == [(Click(), TOOLBAR[2].point)]


def marker_of_next_offer(pilot, wanted=TOOLBAR[2]):
    return pilot.look_at(wanted.point, 4).do(shut(0.9), wait(0.15)).shown.option_for(wanted.rect).marker


def test_after_each_offer_that_came_to_nothing_the_markers_change_places():
    pilot = Pilot(habits=STARING).among(TOOLBAR)
    assert all(was != now for was, now in itertools.pairwise(marker_of_next_offer(pilot) for _ in range(12)))


def test_they_change_places_for_a_click_from_the_palette_too():
    pilot = Pilot(habits=STARING).among(TOOLBAR).open("right_click")
    assert marker_of_next_offer(pilot) != marker_of_next_offer(pilot)
    assert pilot.do(wait(4)).shown.armed


def test_offers_that_were_ignored_elsewhere_move_no_marker():
    fresh, ignoring = (Pilot(habits=STARING).among([*TOOLBAR, control(1700, 900)]) for _ in range(2))
    marker_of_next_offer(ignoring, control(1700, 900))
    assert marker_of_next_offer(ignoring) == marker_of_next_offer(fresh)


@pytest.mark.parametrize(("between_s", "lights"), [(0, True), (20, False)])
def test_a_marker_that_the_gaze_falls_short_of_lights_at_a_second_try_made_at_once(between_s, lights):
    pilot, lit = Pilot(habits=STARING).among(TOOLBAR), []
    for _ in range(2):
        marker = marker_of_next_offer(pilot.wait(between_s)).centre
        pilot.react().look_at(towards(marker, (880, 500), 280 / math.dist(marker, (880, 500))), 0.25)
        lit.append(pilot.shown.option_for(TOOLBAR[2].rect).lit)
    assert lit == [False, lights]


@pytest.mark.parametrize("error", [0.04, 0.08])
@pytest.mark.parametrize("command", ["talk", "palette", "left_click"])
def test_a_look_at_someone_beside_the_screen_picks_nothing(command, error):
    for seed, (x, y) in enumerate(itertools.product((-0.4, 1.4), (0.1, 0.5, 0.9))):
        pilot = RoughPilot(
            error, seed=seed, levels_off=True, fps=15, bindings={"held_blink": command, "look_left": "nothing"}
        )
        pilot.among(TOOLBAR).do(look(0.45, 0.47, 1.5), shut(0.9), wait(0.5)).actions.clear()
        assert len(pilot.mapper.stack)
        assert pilot.do(look(x, y, 3)).of(Click, Speak, Shortcut) == []
        assert "step" not in pilot.sounds()


@pytest.mark.parametrize(("gain", "zero", "jumps"), [(0.67, 0.0, 0), (0.75, 0.4, 4), (1.3, -0.3, 4)])
def test_pupils_that_move_little_or_far_still_tell_a_look_aside_from_one_at_yes(gain, zero, jumps):
    class OwnPupils(Pilot):
        def see(self, t):
            face = super().see(t)
            x, y = face.gaze
            return replace(face, gaze=(max(x, 0.05), y), look=(gain * (2 * x - 1) + zero, face.look[1]))

    pilot = OwnPupils(habits=STARING, fps=15).do(*(look(0.25 + jump % 2 / 2, 0.5) for jump in range(jumps)))
    assert pilot.do(look(0.5, 0.5, 4)).open("talk").do(wait(0.5), look(-0.4, 0.5, 4)).said == []
    assert pilot.do(look(0.5, 0.5)).pick("yes").said == ["Yes"]


def test_through_the_real_tracker_a_look_beside_the_screen_says_nothing():
    pilot = tracked(Pilot(fps=10)).do(look(0.2, 0.5), look(0.8, 0.5), look(0.5, 0.5)).open("talk")
    for x, y in itertools.product((-0.3, -0.7, 1.3, 1.7), (0.3, 0.7)):
        pilot.do(look(0.5, 0.5, 1), look(x, y, 3))
    assert (pilot.said, "yes" in pilot.tiles) == ([], True)
    assert pilot.pick("yes").said == ["Yes"]


def test_a_blink_while_looking_beside_the_screen_offers_nothing_and_says_why():
    pilot = Pilot().do(look(0.5, 0.5), look(2.5, 0.5, 0.6), shut(0.9), wait(0.3))
    assert (len(pilot.mapper.stack), "beside the screen" in pilot.shown.words) == (0, True)


@pytest.mark.parametrize("controls", [[], TOOLBAR, LIST], ids=["none", "few", "crowded"])
@pytest.mark.parametrize("edge", ["left", "below"])
def test_what_a_stare_has_opened_gives_way_to_a_look_past_an_edge(edge, controls):
    pilot = Pilot(DWELL_ONLY, habits=STARING).among(controls).do(look(0.1, 0.1, 0.5)).look_at((740, 500), 0.1)
    assert pilot.until(lambda: pilot.shown.offer or pilot.shown.zoom, 3)
    if edge == "left":
        assert pilot.do(look(-0.35, 0.5, 0.9)).shown.palette
    else:
        assert pilot.do(look(0.5, 1.35, 1.3)).of(Scroll)
    assert not pilot.clicks


def test_a_look_past_the_edge_that_began_during_an_offer_opens_no_palette_as_that_closes():
    pilot = Pilot(habits=STARING).among(TOOLBAR).look_at((740, 500), 1.5).do(shut(0.9), wait(3.4))
    assert pilot.shown.offer
    assert not pilot.do(look(-0.35, 0.5, 2)).mapper.stack
    assert pilot.do(look(0.5, 0.5, 0.3), look(-0.35, 0.5, 1)).shown.palette


@pytest.mark.parametrize("target", [(512, 310), (1021, 610), (300, 800)])
def test_a_marker_where_the_gaze_never_lands_is_not_hopped_to_again(target):
    class NeverAtTheTop(Pilot):
        def see(self, t):
            face = super().see(t)
            return replace(face, gaze=(0.5, 0.4)) if face.gaze and math.dist(face.gaze, (0.5, 0.06)) < 0.2 else face

    pilot = NeverAtTheTop(DWELL_ONLY, habits=DIRECT).among([control(*target)]).do(look(0.9, 0.5, 0.5))
    for place in (0.3, 0.5), (0.7, 0.7), (0.3, 0.6):  # Offers that are ignored make the next one hop.
        pilot.do(look(*place, 5.5))
    assert pilot.click(control(*target).rect, tries=3)


def test_what_a_stare_has_opened_gives_way_to_a_dwell_on_something_else():
    pilot = Pilot(DWELL_ONLY, habits=STARING).among([*TOOLBAR, control(1450, 300)]).do(look(0.1, 0.1, 0.5))
    assert pilot.look_at((740, 500), 0.1).until(lambda: pilot.shown.offer, 3)
    assert (1450, 300) in [option.at for option in pilot.look_at((1450, 300), 2.6).shown.options]


def test_a_natural_blink_does_not_delay_a_dwell():
    def waited_s(*steps):
        pilot = Pilot(DWELL_ONLY, habits=STARING).among(TOOLBAR).do(look(0.1, 0.1, 0.5)).look_at((880, 500), 0.3)
        assert pilot.do(*steps).until(lambda: pilot.shown.offer, 3)
        return pilot.t

    assert waited_s(shut(0.15)) == pytest.approx(waited_s(), abs=0.07)


@pytest.mark.parametrize(("follows", "clicks"), [(True, 1), (False, 0)])
def test_eyes_that_did_not_follow_the_zoom_need_a_second_look(follows, clicks):
    pilot = offered((500, 500), []).do(wait(0.2))
    while not pilot.shown.offer:
        assert pilot.t < 30
        pilot.look_at(pilot.shown.zoom.shown_at((500, 500)) if follows else (500, 500), 0.1)
    [marker] = (option.marker for option in pilot.shown.offer.options if option.at)
    assert len(pilot.react().look_at(marker.centre, 5).clicks) == clicks


@pytest.mark.parametrize("sitting", [13, 14])
def test_reading_opens_nothing_for_someone_who_dwells_even_where_the_gaze_hardly_moves(data, sitting):
    pilot, webcam = Pilot(DWELL_ONLY), Webcam(None, real_fields(data)[sitting], sitting)
    for frame, gaze in enumerate(laid_in.reading(data)):
        pilot.watch(t := frame / laid_in.FPS, webcam.see(laid_in.face_at(gaze), t))
        assert not pilot.mapper.stack


def test_a_tile_takes_a_dwell_from_someone_who_blinks():
    pilot = Pilot(habits=STARING).pick()
    assert pilot.look_at(pilot.tiles["back"].rect.centre, 2).of(Shortcut) == [Shortcut("back")]


def test_in_type_mode_a_dwell_on_the_page_does_not_click():
    pilot = Pilot(DWELL_ONLY)
    pilot.mapper.set_mode("type")
    for key in (500, 900), (1400, 900), (900, 900):
        assert pilot.do(look(0.5, 0.7, 0.3)).select(key, 150)
    assert len(pilot.do(look(0.4, 0.2, 8), look(0.6, 0.2, 8)).clicks) == 3


@pytest.mark.parametrize("mode", ["point", "read", "type", "watch"])
@pytest.mark.parametrize("way", WAYS)
def test_three_knocks_by_blinks_call_for_attention_in_every_mode(mode, way):
    pilot = Pilot(NECK, pointing=way, fps=15)
    pilot.mapper.set_mode(mode)
    pilot.do(look(0.3, 0.3), *knock_by_blinks() * 3, *[wait(1), shut(0.95), wait(0.3)] * (mode == "type"))
    assert pilot.events("attention") == ["attention"]
    assert mode == "type" or not pilot.clicks


def test_clicking_one_link_after_another_is_no_call():
    pilot = Pilot().among(TOOLBAR).do(wait(1))
    assert all(pilot.select(each.rect, linger=False) for each in TOOLBAR * 2)
    assert pilot.events("attention", "knock") == []


@pytest.mark.parametrize("command", ["hover", "left_click"])
def test_the_pointer_stays_put_while_the_user_picks_from_what_opened(command):
    menu, item = control(400, 100), control(400, 300)
    pilot = Pilot().among([menu, item]).do(wait(1))
    pilot.open(command)
    pilot.select(menu.rect, tries=1)
    assert (pilot.pointer, len(pilot.clicks)) == (menu.point, command != "hover")
    pilot.actions.clear()
    assert pilot.do(look(0.8, 0.8, 2), look(0.2, 0.4, 2)).select(item.rect)
    assert pilot.of(Move) == [Move(*item.point)]
    assert pilot.do(look(0.8, 0.8, 14)).pointer == (1536, 864)


@pytest.mark.parametrize("way", WAYS)
def test_real_closures_in_real_reading_click_nothing(data, way):
    pilot = Pilot(NECK, pointing=way, sleepiness=False).among(LIST if way == "gaze" else ())
    for frame, face in enumerate(laid_in.faces(data, 50)):
        pilot.watch(frame / laid_in.FPS, face)
    assert "open" in pilot.sounds()
    assert pilot.clicks == []


def test_a_blink_straight_after_an_offer_that_came_to_nothing_offers_again():
    pilot = offered().look_at((880, 500), 0.3).do(shut(0.9))
    for _ in range(60):
        if pilot.shown.offer:
            pilot.look_at((880, 500), 0.05)
    assert not pilot.shown.offer
    assert pilot.do(shut(0.9), wait(0.15)).shown.offer
    assert not pilot.clicks


def offer_comes_after_s(*places, error=0.04, controls=TOOLBAR):
    """From landing at the first place, after a long leap. The eyes stay at the last."""
    pilot = Pilot(replace(DWELL_ONLY, gaze_error=error), habits=STARING).among(controls).do(look(0.05, 0.05, 0.5))
    start_t = pilot.t
    for place in places:
        pilot.look_at(place, 0.15)
    assert pilot.until(lambda: pilot.shown.offer, 3)
    return pilot.t - start_t


def test_a_dwell_counts_from_a_saccade_that_fell_short():
    assert offer_comes_after_s((770, 440), (880, 500)) == pytest.approx(offer_comes_after_s((880, 500)), abs=0.04)


def test_a_steady_tracker_shortens_only_a_dwell_on_a_control():
    on_control, on_picture = (offer_comes_after_s(place, error=0.01) for place in ((880, 500), (880, 800)))
    assert on_control < 0.9 < 1.0 <= on_picture


def test_a_marker_lights_when_the_tracker_errs_more_than_it_says():
    pilot = offered(abilities=Abilities(gaze_error=0.012)).react()
    marker = pilot.shown.option_for(TOOLBAR[2].rect).marker.centre
    pilot.look_at(towards(marker, (880, 500), 130 / math.dist(marker, (880, 500))), 0.25)
    assert pilot.shown.option_for(TOOLBAR[2].rect).lit


def test_the_control_is_checked_while_its_marker_fills_so_the_click_does_not_wait():
    pilot = offered().react()
    pilot.look_at(pilot.shown.option_for(TOOLBAR[2].rect).marker.centre, 0.05)
    assert pilot.until(lambda: not pilot.shown.offer, 1)
    assert (len(pilot.of(CheckControl)), len(pilot.clicks)) == (1, 1)


def test_in_type_mode_a_click_from_the_palette_is_offered_as_in_point_mode():
    pilot = Pilot(habits=STARING).among(TOOLBAR).do(wait(1))
    pilot.mapper.set_mode("type")
    pilot.open("left_click")
    assert pilot.look_at((880, 500), 1.5).do(shut(0.9), wait(0.5)).shown.offer and not pilot.clicks


@pytest.mark.parametrize("place", [(300, 200), (880, 500), (1600, 300), (1500, 900)])
def test_following_a_marker_that_hops_again_and_again_is_no_knock(place):
    """By pupils that count as far to the side before they come to the screen's edge."""
    pilot = Pilot(replace(DWELL_ONLY, far_looks=(-0.8, 0.8), gaze_error=0.08), habits=DIRECT).among([control(*place)])
    pilot.do(look(0.1, 0.1, 0.5), *(look(0.3 + 0.4 * (stare % 2), 0.7, 7) for stare in range(3)))
    assert looks_until_the_click(pilot, control(*place)) >= 3
    assert not pilot.events("knock")


@pytest.mark.parametrize("abilities", [Abilities(gaze_error=0.03), DWELL_ONLY], ids=["blink", "dwell"])
@pytest.mark.parametrize("x", [120, 1800])
def test_a_look_back_and_forth_between_a_control_and_the_markers_opens_no_palette(abilities, x):
    wanted = control(x, 900)
    pilot = Pilot(replace(abilities, far_looks=(-0.8, 0.8)), habits=DIRECT).among([wanted]).do(look(0.5, 0.1, 0.5))
    pilot.move_eyes(wanted.point).trigger(lambda: pilot.shown.offer)
    across = max((each.marker.centre for each in pilot.shown.options), key=lambda at: abs(at[0] - x))
    pilot.look_at(wanted.point, 0.3).look_at(across, 0.2).look_at(wanted.point, 0.5).look_at(across, 0.2)
    assert pilot.events("knock") and pilot.shown.offer


@pytest.mark.parametrize(("knocks", "opens"), [(1, False), (2, True)])
def test_looks_from_side_to_side_within_the_zoom_open_the_palette_only_at_the_second_knock(knocks, opens):
    pilot = offered(controls=[], abilities=Abilities(gaze_error=0.08, far_looks=(-0.6, 0.6)), confirm=False).wait(0.5)
    assert pilot.shown.zoom
    pilot.do(*(look(0.85 if step % 2 else 0.15, 0.5, 0.3) for step in range(1 + 2 * knocks)))
    assert len(pilot.events("knock")) == knocks and bool(pilot.shown.palette) == opens


@pytest.mark.parametrize("controls", [TOOLBAR, []], ids=["offer", "zoom"])
def test_a_knock_past_the_edges_leaves_an_offer_or_the_zoom_for_the_palette(controls):
    pilot = offered(controls=controls).wait(0.5)
    assert pilot.shown.offer or pilot.shown.zoom
    assert pilot.do(*(look(x, 0.5, 0.25) for x in (-0.3, 1.3, -0.3))).shown.palette and not pilot.clicks


class FallsShort(Pilot):
    """Their gaze goes only a share of the way above the middle."""

    share = 0.0

    def see(self, t):
        face = super().see(t)
        x, y = face.gaze or (0, 1)
        return replace(face, gaze=(x, 0.5 - self.share * (0.5 - y))) if y < 0.5 else face


@pytest.mark.parametrize("share", [0.3, 0.45])
def test_the_zoom_finds_a_target_again_that_a_gaze_which_falls_short_has_lost(share):
    pilot, target = FallsShort(Abilities(gaze_error=0.08), habits=DIRECT, fps=15), Rect(1400, 60, 60, 18)
    pilot.share = share
    assert pilot.wait(1).select(target, tries=1) and target.contains(pilot.clicks[0][1]) and pilot.t < 35


def test_a_zoom_that_cannot_reach_the_target_gives_the_screen_back_and_says_why():
    pilot = FallsShort(Abilities(gaze_error=0.08), habits=DIRECT, fps=15)
    assert not pilot.wait(1).select(Rect(1400, 60, 60, 18), tries=1) and pilot.t < 35
    assert "Touch up the gaze" in pilot.shown.words


def test_natural_blinks_do_not_keep_the_zoom_open_for_eyes_that_have_left_it():
    pilot = offered(controls=[]).wait(0.5)
    assert pilot.shown.zoom
    assert not pilot.do(*[look(1.2, 0.5, 0.6), shut(0.15)] * 3).shown.zoom
