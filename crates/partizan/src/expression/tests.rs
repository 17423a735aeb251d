//! Notation and operators, against their definitions.

use crate::Store;

#[track_caller]
fn assert_equal(pairs: &[(&str, &str)]) {
    let store = Store::new();
    for (first, second) in pairs {
        assert_eq!(store.read(first).unwrap(), store.read(second).unwrap(), "{first}");
    }
}

#[test]
fn powers_of_up_and_tinies_are_read_with_their_numbers_and_stars() {
    assert_equal(&[
        ("^<1>", "^"),
        ("^<2>", "{0|v*}"),
        ("^[3]", "^ + ^<2> + ^<3>"),
        ("^[5]", "{^[4]|*}"),
        ("3/4v[3]*", "3/4 - ^[3] + *"),
        ("-1v<2>*3", "-1 - ^<2> + *3"),
        ("2Tiny(2)", "2 + {0||0|-2}"),
        ("-1/2Miny(1)", "-1/2 + {1|0||0}"),
        ("3*5", "3 + *5"),
    ]);
    let store = Store::new();
    assert!(format!("{:?}", store.read_sum("2Tiny(2) + 1^[2]").unwrap()).contains("terms: 2"));
    for (text, cause) in
        [("^<0>", "above 0"), ("^[2", "`]`"), ("heat(1)", "two values"), ("1.Pow(2)", "not one of")]
    {
        assert!(store.read(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn each_operator_follows_its_definition() {
    assert_equal(&[
        ("heat(1/2, 5)", "1/2"),
        ("heat(^, 1)", "{1|{0|-2}}"),
        ("cool(heat(^[3], 2), 2)", "^[3]"),
        ("(+-1).Heat(*).CanonicalForm", "+-1*"),
        ("overheat(3, 1*, 1)", "3*"),
        ("overheat(1/2, 1*, 1)", "{1|*}"),
        ("norton(-5, ^)", "v5"),
        ("norton(3/4, 1)", "3/4"),
        ("norton({2|1/2}, ^) + norton(1/4*, ^)", "norton({2|1/2} + 1/4*, ^)"),
        ("atomic_weight(norton({2|1/2}, ^))", "{2|1/2}"),
        ("1:-1:1", "hackenbush(LRL)"),
        ("1:-1 + 1", "3/2"),
        ("*:1", "{0,*|0}"),
        ("*2:*3", "{0,*,*2,*3,*4|0,*,*2,*3,*4}"),
        ("-2:-3", "{|-4}"),
        ("0:^", "^"),
        ("^:0", "^"),
    ]);
}

#[test]
fn drawings_and_new_rulesets_have_their_known_values() {
    assert_equal(&[
        ("hackenbush(l(l;rl))", "3/2"),
        ("hackenbush(:Geee:G)", "*"),
        ("hackenbush(lr;e)", "1/2*"),
        ("snort(.-.-.(-.;-.))", "snort(0-1-2-3,2-4)"),
        ("snort(.:A-.-.-:A)", "snort(a-b-c-a)"),
        ("snort(L;.)", "1*"),
        ("col(L;.)", "-1*"),
        ("snort(L-.)", "{1|0}"),
        ("nogo(x.)", "0"),
        ("nogo(.x.)", "1"),
        ("konane(..xoxox..)", "-2"),
        ("konane(x.xo|.xox|x.x.)", "-2"),
        ("toppling(lrl)", "1/2"),
        ("toppling(el)", "{1|0}"),
        ("heap(take divisors(n) if x < n|12)", "*2"),
        ("heap(nim|3,4) + cram(3x6)", "*3"),
    ]);
    let tall = format!("hackenbush({}(e;ee))", "e".repeat(990));
    assert_equal(&[(&tall, "*993")]);
    let store = Store::new();
    for (text, cause) in [
        ("hackenbush(l(l;x))", "character 5"),
        ("nogo(xo)", "no empty square"),
        ("snort(L-L-R)", "tinted"),
    ] {
        assert!(store.read(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}
