/* A program that calls CALL. It calls RARE only when given an argument. */
int CALL(void);
int RARE(void);

int main(int argc, char **argv)
{
	return argc > 1 && argv[1] ? RARE() : CALL();
}
