import pytest

from whydocs.text.words import names, stem, stems, subject_stems, terms


@pytest.mark.parametrize(
    "forms",
    [
        "cache caches cached caching",
        "retry retries retried retrying",
        "log logs logged logging",
        "validate validation validated",
        "deploy deployed deployment",
        "class classes",
    ],
)
def test_forms_of_one_word(forms):
    assert len({stem(form) for form in forms.split()}) == 1


@pytest.mark.parametrize("pair", ["red ring", "bus busy", "redis red", "user use", "packer pack", "worker work"])
def test_different_words_stay_apart(pair):
    one, other = pair.split()
    assert stem(one) != stem(other)


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("缓存", "我们使用缓存来加速"),
        ("池", "连接池"),
        ("キャッシュ", "結果をキャッシュする"),
        ("캐시", "결과를 캐시에 저장한다"),
        ("ＡＰＩ", "the api"),
        ("PRs", "one PR"),
        ("phase", "PhaseRecord"),
        ("C#", "written in c#."),
        ("Pourquoi le café?", "cafe"),
    ],
)
def test_a_text_holds_the_stems_of_its_question(question, text):
    assert stems(question)
    assert set(stems(question)) <= set(terms(text))


def test_a_name_counts_whole_and_by_its_parts():
    assert terms("the PhaseRecord") == ["phaserecord", "phase", "record", "`phaserecord`"]
    assert terms("(`MAX_SIZE`).") == ["max", "size", "`max_size`"]


def test_a_longer_name_holds_the_shorter_ones():
    assert names("See src/cache.py, or self.max_size.") == ["src/cache.py", "cache.py", "self.max_size", "max_size"]


def test_numbers_tell_no_subject():
    assert subject_stems("D12: keep 3 copies in S3") == ["keep", "copi", "s3"]
