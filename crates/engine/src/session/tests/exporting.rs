use super::*;
use crate::render::export::{Format, Paper};

fn exported(program: &'static Program, format: Format) -> Vec<Piece> {
    let mut shell = Shell::new(program);
    shell.play(3);
    shell.order(Order::Freeze(true));
    shell.order(Order::Export(format));
    shell.listener.pieces.take()
}

fn svg(program: &'static Program) -> (String, String) {
    let Some(Piece::Svg(svg, size)) = exported(program, Format::Svg).pop() else { panic!() };
    (svg.text(size), svg.remarks())
}

#[test]
fn an_svg_has_every_tick_since_the_last_background_as_paths() {
    let (text, remarks) = svg(built(sketch(|_| ()).view(|canvas, _| {
        if canvas.tick() == 2 {
            canvas.background(RED);
        }
        canvas.translate(canvas.tick() as f32, 0.0);
        canvas.scale(2.0);
        canvas.line(0.0, 5.0, 10.0, 5.0);
        canvas.circle(20.0, 20.0, 4.0);
        canvas.text("<i", 5.0, 30.0);
    })));
    assert!(
        text.contains(r##"<path d="M3 10L23 10" fill="none" stroke="#000000" stroke-width="2""##),
        "{text}"
    );
    assert!(text.contains("M2 10L22 10") && !text.contains("M1 10L21 10") && !text.contains("<i"));
    assert_eq!((text.matches("<path").count(), text.matches("<rect").count(), &remarks[..]), (8, 1, ""));
}

#[test]
fn what_cannot_be_vectors_is_a_picture_and_is_said() {
    let (text, remarks) = svg(built(sketch(|_| ()).view(|canvas, _| {
        canvas.background(RED);
        canvas.circle(20.0, 20.0, 4.0);
        canvas.filter(Filter::Invert);
        canvas.line(0.0, 5.0, 10.0, 5.0);
    })));
    assert_eq!((text.matches("<path").count(), text.matches("<image").count()), (1, 1));
    assert!(remarks.contains("`filter`") && !remarks.contains("layers"));
}

#[test]
fn a_poster_comes_in_bands_that_join_up() {
    let lasting = built(sketch(|_| ()).size(100, 140).view(|canvas, _| {
        canvas.no_stroke();
        canvas.rect(canvas.tick() as f32 * 20.0, 10.0, 10.0, 128.0);
    }));
    let dotted = built(sketch(|_| ()).size(100, 140).view(|canvas, _| {
        for (x, y) in
            canvas.pixels().filter(|(x, y)| ((x / 10.0) as u32).is_multiple_of(2) && *x < 70.0 && *y < 138.0)
        {
            canvas.set(x, y, WHITE);
        }
    }));
    for program in [lasting, dotted] {
        let pieces = exported(program, Format::Poster(Paper::A4));
        let mut next_row = 0;
        for piece in &pieces {
            let Piece::Band { size, top, rows } = piece else { panic!() };
            assert_eq!((*size, *top), ([2480, 3472], next_row));
            next_row += rows.rows() as usize;
        }
        let Piece::Band { top, rows, .. } = &pieces[1] else { panic!() };
        let at = |x: f32, y: f32| rows.get(x * 24.8, y * 24.8 - *top as f32);
        assert_eq!(
            [at(25.0, 137.0), at(35.0, 137.0), at(65.0, 137.0), at(65.0, 139.5)],
            [WHITE, gray(204), WHITE, gray(204)]
        );
        assert!(next_row == 3472 && pieces[1].is_last());
    }
}
