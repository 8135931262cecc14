//! Ready-made sprites, for [`sprite`](crate::sprite()) and [`sprite_frames`](crate::sprite_frames). Each is 8
//! by 8 pixels. To make one your own, copy its text and change it.

/// A hero who faces right. Frame 0 stands, and frame 1 strides.
pub const HERO: &str = "
    .ppppp..  .ppppp..
    ppppppp.  ppppppp.
    PpsKsKs.  PpsKsKs.
    .Psssss.  .Psssss.
    yyyyyy..  .yyyyys.
    .sggggs.  ysgggg..
    ..GGGG..  .GGGGGG.
    ..w..w..  .w....w.";

/// An enemy that wobbles, in two frames.
pub const SLIME: &str = "
    ........  ........
    ...gg...  ........
    ..gggg..  ...gg...
    .gwgggg.  .gwgggg.
    .gKggKg.  ggKggKgg
    gggggggg  gggggggg
    ggGGGGgg  ggGGGGgg
    .GGGGGG.  GGGGGGGG";

/// An enemy that flaps, in two frames.
pub const BAT: &str = "
    p......p  ........
    ppP..Ppp  ..P..P..
    ppPPPPpp  ..PPPP..
    .pyPPyp.  .pyPPyp.
    ..PPPP..  ppPPPPpp
    ...ww...  pp.ww.pp
    ........  p......p
    ........  ........";

/// An enemy that floats, in two frames.
pub const GHOST: &str = "
    ..wwww..  ..wwww..
    .wwwwww.  .wwwwww.
    wwKwwKww  wwKwwKww
    wwKwwKww  wwKwwKww
    wwwwwwww  wwwwwwww
    wwwKKwwW  wwwKKwwW
    wwwwwwWW  wwwwwwWW
    w.ww.W.W  .w.ww.W.";

/// A coin that turns, in two frames.
pub const COIN: &str = "
    ..yyyy..  ...yy...
    .ywyyyY.  ..ywyY..
    ywyYYyyY  ..ywyY..
    yyyYyyyY  ..yyyY..
    yyyYyyyY  ..yyyY..
    yyyYYyyY  ..yyyY..
    .yyyyyY.  ..yyyY..
    ..YYYY..  ...YY...";

/// A life.
pub const HEART: &str = "
    .rr..rr.
    rwrrrrrr
    rwrrrrrR
    rrrrrrrR
    .rrrrrR.
    ..rrrR..
    ...rR...
    ........";

/// A key for the [`DOOR`].
pub const KEY: &str = "
    ........
    .yy.....
    y..y....
    y..yyyyy
    y..Y.Y.Y
    .YY..Y.Y
    ........
    ........";

/// A wooden door.
pub const DOOR: &str = "
    ..WWWW..
    .WOoOoW.
    WoOoOoOW
    WoOoOoOW
    WoOoOyOW
    WoOoOoOW
    WoOoOoOW
    WoOoOoOW";

/// A tile of bricks.
pub const WALL: &str = "
    WWWkWWWW
    WWWkWWWW
    WWWkWWWW
    kkkkkkkk
    WWWWWWWk
    WWWWWWWk
    WWWWWWWk
    kkkkkkkk";

/// A tile of earth with grass on top.
pub const GRASS: &str = "
    gggggggg
    gGgggGgg
    GSGGGSGG
    SSSSSSSS
    SSOSSSSS
    SSSSSSOS
    SSSSSSSS
    SSSSOSSS";

/// A ship that points up. Its flame flickers in two frames.
pub const SHIP: &str = "
    ...ww...  ...ww...
    ...ww...  ...ww...
    ..wbbw..  ..wbbw..
    ..wBBw..  ..wBBw..
    r.wwww.r  r.wwww.r
    rwwWWwwr  rwwWWwwr
    rW.yy.Wr  rW.oo.Wr
    ...oo...  ........";

/// A prize.
pub const STAR: &str = "
    ...yy...
    ...yy...
    yyyyyyyy
    .yKyyKy.
    ..yyyy..
    .yyyyyy.
    .yY..Yy.
    .Y....Y.";
