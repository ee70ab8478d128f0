from whydocs.code.files import CommittedFiles


def test_a_file_that_the_clone_lacks_is_left_out(repository):
    repository.write("kept.py", "x = 1\n")
    repository.write("demo.mp4", "large\n")
    repository.commit("Start")
    blob = repository.git("rev-parse", "HEAD:demo.mp4").strip()
    (repository.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    paths = CommittedFiles(repository.root, "HEAD").paths
    assert "kept.py" in paths and "demo.mp4" not in paths
