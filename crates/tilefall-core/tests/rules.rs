//! SameGame's rules as people write them.

use tilefall_core::samegame::{Polynomial, PolynomialError, Rules};

#[test]
fn a_formula_is_multiplied_out() {
    for (text, plain) in [
        ("n^2-3n+4", "n^2-3n+4"),
        (" (N − 2)² ", "n^2-4n+4"),
        ("5 * n**2", "5n^2"),
        ("-n^2", "-n^2"),
        ("-(n-2)^2", "-n^2+4n-4"),
        ("n(n-1)(n-2)/6", "(n^3-3n^2+2n)/6"),
        ("n^2/2 + n/2", "(n^2+n)/2"),
        ("4n/2", "2n"),
        ("2^3n", "8n"),
        ("n-n", "0"),
        ("1", "1"),
        ("-32767n^3", "-32767n^3"),
    ] {
        let polynomial: Polynomial = text.parse().unwrap();
        assert_eq!(polynomial.to_string(), plain);
        assert_eq!(plain.parse(), Ok(polynomial));
    }
}

#[test]
fn a_bad_formula_is_refused_with_its_cause() {
    let error = |text: &str| text.parse::<Polynomial>().unwrap_err();
    for (text, place) in [("", 1), ("x^2", 1), ("3 4", 3), ("n2", 2), ("(n", 3), ("1.5n", 2)] {
        assert!(matches!(error(text), PolynomialError::Syntax { place: at, .. } if at == place));
    }
    assert!(matches!(error(&"(".repeat(100_000)), PolynomialError::Syntax { .. }));
    for text in ["n^4", "n^2*n^2", "1^99999999999"] {
        assert_eq!(error(text), PolynomialError::Degree, "{text}");
    }
    for text in ["32768n", "99^64", &"9".repeat(60)] {
        assert_eq!(error(text), PolynomialError::TooLarge, "{text}");
    }
    for text in ["n/2", "n/0", "n^3/256"] {
        assert_eq!(error(text), PolynomialError::NotWhole, "{text}");
    }
}

#[test]
fn rules_read_back() {
    let text = "schadd --score n^2-3n+4 --clear-bonus -5 --leftover-penalty (n^2-n)/2";
    let rules: Rules = text.parse().unwrap();
    assert_eq!((rules.to_string().as_str(), rules.base()), (text, Rules::Schadd));
    assert_eq!(
        " Tatham  --score='(n - 1)^2' ".parse(),
        Ok(Rules::Tatham.with_score("n^2-2n+1".parse().unwrap()))
    );
    for text in ["", "mine", "standard --score", "standard --bonus 1", "standard --clear-bonus n"] {
        assert!(text.parse::<Rules>().is_err(), "{text}");
    }
    assert!("standard --score n --score 2n".parse::<Rules>().is_err());
}

#[test]
fn rules_are_refused_for_a_board_on_which_they_could_overflow() {
    let most = 4096 * 4096;
    assert!(Rules::ALL.iter().all(|rules| rules.check_tiles(most).is_ok()));
    let cubic = "32767n^3".parse().unwrap();
    for rules in [Rules::Standard.with_score(cubic), Rules::Tatham.with_leftover_penalty(cubic)] {
        assert!(rules.check_tiles(200 * 200).is_ok());
        assert!(rules.check_tiles(256 * 256).is_err());
        assert!(rules.check_tiles(usize::MAX).is_err());
    }
}

#[test]
fn rules_fit_the_spare_bytes_of_a_board() {
    assert!(size_of::<Rules>() <= 24);
}
